// Small inputs of the kinds on which neighbour searches are known to fail, with their answers.
#include <gmock/gmock.h>

#include <limits>

#include "kith/neighbours.hpp"
#include "support/all_pairs.hpp"

namespace kith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Checks the full list, the half list and the counts, by each method.
template <Precision Real>
void expect_pairs(const Cloud<Real>& points, double cutoff, Offset pairs) {
  for (const Method method : {Method::grid, Method::tree}) {
    for (const bool half : {false, true}) {
      same_on_every_target([&](Context& context) {
        const SearchOptions options{.cutoff = cutoff, .half = half, .method = method};
        NeighbourList list = find_neighbours(context, points, options);
        EXPECT_EQ(list.method(), method);
        EXPECT_EQ(list.size(), points.size());
        EXPECT_EQ(list.entries(), half ? pairs : 2 * pairs);
        EXPECT_EQ(list.pairs(), pairs);
        EXPECT_EQ(count_neighbours(context, points, options).pairs(), pairs);
        return list;
      });
    }
  }
}

template <class Real>
class Cases : public ::testing::Test {};
using Precisions = ::testing::Types<float, double>;
TYPED_TEST_SUITE(Cases, Precisions, );

TYPED_TEST(Cases, TiesAtTheCutoffAreIn) {
  using Real = TypeParam;
  expect_pairs(lattice<Real>(4, 4, 4), 1, 144);
  expect_pairs(lattice<Real>(4, 4, 4), std::nextafter(Real{1}, Real{0}), 0);
  expect_pairs<Real>({{0, 0, 0}, {3, 4, 0}}, 5, 1);
}

TYPED_TEST(Cases, IdenticalPoints) {
  Cloud<TypeParam> points(3000, {1.5, -2, 7});
  const bool two_clumps = std::same_as<TypeParam, float>;
  points.resize(two_clumps ? 6000 : 3000, {1.5, -2, 8});
  expect_pairs(points, 0.25, two_clumps ? 8997000 : 4498500);
}

TYPED_TEST(Cases, CollinearAndCoplanarPoints) {
  auto line = lattice<TypeParam>(1, 1, 100);
  for (auto& point : line) point = {2, -3, point[2]};
  expect_pairs(line, 1.5, 99);
  auto plane = lattice<TypeParam>(10, 10, 1);
  for (auto& point : plane) point[2] = 5;
  expect_pairs(plane, 1.5, 342);
}

TYPED_TEST(Cases, ZeroOneAndTwoPoints) {
  using Points = Cloud<TypeParam>;
  expect_pairs(Points{}, 1, 0);
  expect_pairs(Points{{1, 2, 3}}, 1, 0);
  expect_pairs(Points{{1, 2, 3}, {1, 2, 3.5}}, 1, 1);
  expect_pairs(Points{{1, 2, 3}, {1, 2, 9}}, 1, 0);
  on_every_target([](Context& context) {
    const Points one{{1, 2, 3}};
    EXPECT_EQ(table_of(find_neighbours(context, one, Points{}, {.cutoff = 1})), Table(1));
    EXPECT_EQ(table_of(find_neighbours(context, Points{}, one, {.cutoff = 1})), Table{});
  });
}

TYPED_TEST(Cases, NanAndInfinityAreRefusedAndEarlierListsStayUsable) {
  using Limits = std::numeric_limits<TypeParam>;
  const auto good = lattice<TypeParam>(3, 3, 3);
  on_every_target([&](Context& context) {
    NeighbourList list = find_neighbours(context, good, {.cutoff = 1.25});
    for (const TypeParam bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
      for (const int place : {0, 27}) {
        auto spoilt = good;
        spoilt.insert(spoilt.begin() + place, {1, bad, 1});
        EXPECT_THAT(
            [&] { list = find_neighbours(context, spoilt, {.cutoff = 1.25}); },
            ThrowsMessage<std::invalid_argument>(HasSubstr(describe("points[", place, "]"))));
        EXPECT_THAT(
            [&] { list = find_neighbours(context, spoilt, good, {.cutoff = 1.25}); },
            ThrowsMessage<std::invalid_argument>(HasSubstr(describe("queries[", place, "]"))));
      }
    }
    EXPECT_EQ(list.pairs(), 54);
    EXPECT_EQ(sorted(table_of(list)), all_pairs(good, good, 1.25, ListKind::full));
  });
}

TYPED_TEST(Cases, ZeroOrTinyCutoff) {
  const Cloud<TypeParam> points{{0, 0, 0}, {0, 0, 0}, {100, 100, 100}};
  expect_pairs(points, 0, 1);
  expect_pairs(points, 1e-6, 1);
  expect_pairs<TypeParam>({{-0.0, 0, 5}, {0, -0.0, 5}, {100, 100, 100}}, 0, 1);
}

TYPED_TEST(Cases, OneStrayPoint) {
  using Real = TypeParam;
  for (const Real far : {Real(1e7), Real(1e30), std::numeric_limits<Real>::max()}) {
    auto points = lattice<Real>(10, 10, 10);
    points.push_back({far, -far, far});
    expect_pairs(points, 1.25, 2700);
  }
}

TEST(Cases, LargeOffsets) {
  Cloud<double> surveyed;
  Cloud<float> coarse;
  for (int i = 0; i < 100; ++i) {
    surveyed.push_back({600000, 5200000 + 0.1 * i, 80});
    coarse.push_back({4194304 + 0.5F * static_cast<float>(i), 0, 0});
  }
  expect_pairs(surveyed, 0.15, 99);
  expect_pairs(coarse, 0.6, 99);
}

TEST(Cases, DifferenceThatRoundsToTheCutoff) {
  expect_pairs<double>({{1 - 0x1p-53, 0, 0}, {2, 0, 0}, {-9, 0, 0}}, 1, 1);
}

TEST(Cases, MoreThanTwoToThe32Entries) {
  const auto points = lattice<float>(40, 50, 33);
  on_every_target([&](Context& context) {
    // One lane without a fused multiply-add would take minutes.
    const bool gpu = !context.is_host() && context.writes_host_memory();
    const bool widest = context.is_host() && context.simd() == available_simd().back();
    if (!gpu && !widest) return;
    const NeighbourCounts counts = count_neighbours(context, points, {.cutoff = 100});
    EXPECT_EQ(counts.total, 4355934000);
    EXPECT_EQ(counts.pairs(), 2177967000);
    EXPECT_EQ(count_neighbours(context, points, {.cutoff = 100, .method = Method::tree}).total,
              4355934000);
    if (!gpu) return;
    try {
      const NeighbourList list = find_neighbours(context, points, {.cutoff = 100});
      EXPECT_EQ(list.entries(), 4355934000);
      auto last_row = download(list.indices().slice(list.entries() - 65999, 65999));
      std::ranges::sort(last_row);
      EXPECT_TRUE(last_row == reference_row(points, points, 65999, 100, ListKind::full));
    } catch (const OutOfMemory& refusal) {
      EXPECT_LE(refusal.bytes_wanted(), 4 * Offset{4355934000});
    }
    context.pool()->trim();
  });
}

TYPED_TEST(Cases, NoFixedCapacity) {
  using Real = TypeParam;
  auto points = lattice<Real>(11, 11, 11);
  for (auto& point : points) point = {point[0] / 64, point[1] / 64, point[2] / 64};
  for (int i = 0; i < 200; ++i) points.push_back({Real(10 + 2 * i), 0, 0});
  expect_pairs(points, 1, 885115);
  std::vector<Index> lengths(1331, 1330);
  lengths.resize(1531, 0);
  on_every_target([&](Context& context) {
    EXPECT_EQ(download(count_neighbours(context, points, {.cutoff = 1}).per_row), lengths);
  });
}

TYPED_TEST(Cases, DeepTree) {
  Cloud<TypeParam> points(1024);
  for (int k = 0; k < 80; ++k) {
    const TypeParam h = std::ldexp(TypeParam{1}, -(k / 2));
    points.insert(points.end(), {{h, 0, 0}, {0, h, 0}, {0, 0, h}});
  }
  expect_pairs(points, 2, 798216);
  expect_pairs(points, 0.001, 724188);
}

TYPED_TEST(Cases, SameOrderOnEveryRunAndThreadCount) {
  using Real = TypeParam;
  Cloud<Real> points;
  for (int i = 0; i < 1000; ++i)
    points.push_back({Real(37 * i % 101) / 16, Real(53 * i % 103) / 16, Real(71 * i % 107) / 16});
  expect_pairs(points, 0.9, 4252);
  const auto search = [&](Context& context) {
    return find_neighbours(context, points, {.cutoff = 0.9});
  };
  const Table first = same_on_every_target(search);
  EXPECT_EQ(same_on_every_target(search), first);
  for (const int threads : {1, 2, 7}) {
    Context context({.device = Device::host(), .threads = threads});
    EXPECT_EQ(table_of(search(context)), first);
  }
}

TYPED_TEST(Cases, NoStalePairsAfterReuse) {
  using Points = Cloud<TypeParam>;
  on_every_target([](Context& context) {
    const SearchOptions options{.cutoff = 1.5, .half = true};
    NeighbourList list = find_neighbours(context, Points{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, options);
    EXPECT_EQ(table_of(list), (Table{{1}, {2}, {}}));
    for (int step = 0; step < 2; ++step) {
      list = find_neighbours(context, Points{{0, 0, 0}, {4, 0, 0}, {5, 0, 0}}, options);
      EXPECT_EQ(table_of(list), (Table{{}, {2}, {}}));
    }
  });
}

TEST(Queries, NeedThePointsDimensionsAndHaveNoHalf) {
  const Cloud<float> solid(1);
  const Cloud<float, 2> flat(1);
  on_every_target([&](Context& context) {
    EXPECT_THAT([&] { (void)find_neighbours(context, flat, solid, {.cutoff = 1}); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("'queries' has 2 dimensions")));
    EXPECT_THAT([&] { (void)count_neighbours(context, solid, solid, {.cutoff = 1, .half = true}); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("no half list")));
  });
}

}  // namespace
}  // namespace kith::testing
