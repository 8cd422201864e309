// Periodic cells of the kinds on which neighbour searches are known to fail, with their answers.
#include <gmock/gmock.h>

#include "kith/neighbours.hpp"
#include "support/all_images.hpp"

namespace kith::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

using Image = std::tuple<Index, Index, Shift>;
using Images = std::vector<Image>;

constexpr PeriodicCell cube(double side) { return PeriodicCell::orthorhombic(side, side, side); }

/// The half list, which is the same on every target and half of the full list.
template <Precision Real>
Images half_list_by(Method method, const Cloud<Real>& points, const PeriodicCell& cell,
                    double cutoff) {
  std::optional<Images> first;
  on_every_target([&](Context& context) {
    const auto list = find_neighbours(
        context, points,
        {.cutoff = cutoff, .half = true, .cell = cell, .contents = everything, .method = method});
    Images images;
    for (const auto& entry : entries_of<Real>(context, list))
      images.emplace_back(entry.i, entry.j, entry.shift);
    EXPECT_EQ(images, first.value_or(images));
    first = images;
    EXPECT_EQ(find_neighbours(context, points, {.cutoff = cutoff, .cell = cell, .method = method})
                  .entries(),
              2 * images.size());
  });
  std::ranges::sort(*first);
  return *first;
}

template <Precision Real>
Images half_list(const Cloud<Real>& points, const PeriodicCell& cell, double cutoff) {
  Images images = half_list_by(Method::grid, points, cell, cutoff);
  EXPECT_EQ(half_list_by(Method::tree, points, cell, cutoff), images);
  return images;
}

template <class Real>
class Periodic : public ::testing::Test {};
using Precisions = ::testing::Types<float, double>;
TYPED_TEST_SUITE(Periodic, Precisions, );

TYPED_TEST(Periodic, TriclinicCell) {
  auto points = lattice<TypeParam>(3, 3, 3);
  for (auto& p : points) p = {-p[0] + p[1] + p[2], p[0] - p[1] + p[2], p[0] + p[1] - p[2]};
  const PeriodicCell cell{{{{-3, 3, 3}, {3, -3, 3}, {3, 3, -3}}}};
  EXPECT_EQ(half_list(points, cell, 1.8).size(), 108);
  EXPECT_EQ(half_list(points, cell, 2.1).size(), 189);
}

TYPED_TEST(Periodic, StronglySkewedCell) {
  EXPECT_EQ(half_list<TypeParam>({{0, 0, 0}, {0.5, 0.75, 0}},
                                 {{{{4, 0, 0}, {29, 1.25, 0}, {0, 0, 4}}}}, 1),
            (Images{{0, 1, {0, 0, 0}}, {0, 1, {7, -1, 0}}}));
}

TYPED_TEST(Periodic, LeftHandedCell) {
  const Cloud<TypeParam> points{{0.25, 0.25, 0.25}, {3.75, 0.25, 0.25}, {0.25, 4.75, 0.25}};
  EXPECT_EQ(half_list(points, {{{{0, 5, 0}, {4, 0, 0}, {0, 0, 6}}}}, 1),
            (Images{{0, 1, {0, -1, 0}}, {0, 2, {-1, 0, 0}}, {1, 2, {-1, 1, 0}}}));
  EXPECT_EQ(half_list(points, PeriodicCell::orthorhombic(4, 5, 6), 1),
            (Images{{0, 1, {-1, 0, 0}}, {0, 2, {0, -1, 0}}, {1, 2, {1, -1, 0}}}));
}

TYPED_TEST(Periodic, CutoffBeyondHalfTheCellOrAllOfIt) {
  EXPECT_EQ(half_list<TypeParam>({{0.5, 1, 1}, {2.25, 1, 1}}, cube(4), 2.5),
            (Images{{0, 1, {-1, 0, 0}}, {0, 1, {0, 0, 0}}}));
  EXPECT_EQ(half_list<TypeParam>({{0.5, 0.5, 0.5}}, cube(2), 2.5),
            (Images{{0, 0, {0, 0, 1}}, {0, 0, {0, 1, 0}}, {0, 0, {1, 0, 0}}}));
  EXPECT_EQ(half_list<TypeParam>({{0.5, 0.5, 0.5}}, cube(2), 4.5).size(), 28);
}

TYPED_TEST(Periodic, SlabWithAZeroVector) {
  Cloud<TypeParam> points{{0.25, 1, -7}, {2.75, 1, -7}, {0.25, 1, -6.25}, {0.25, 1, 40}};
  const Images expected{{0, 1, {-1, 0, 0}}, {0, 2, {0, 0, 0}}, {1, 2, {1, 0, 0}}};
  EXPECT_EQ(half_list(points, PeriodicCell::rectangle(3, 3), 1), expected);
  EXPECT_EQ(half_list(points, open_space, 1), (Images{{0, 2, {0, 0, 0}}}));
  points.back()[2] = TypeParam(1e30);
  EXPECT_EQ(half_list(points, PeriodicCell::rectangle(3, 3), 1), expected);
}

TYPED_TEST(Periodic, PointsOutsideTheCell) {
  const Cloud<TypeParam> points{{0.5, 1, 1}, {35.25, -9, 1}, {35.25, -9, 1.5}};
  EXPECT_EQ(half_list(points, cube(5), 1),
            (Images{{0, 1, {-7, 2, 0}}, {0, 2, {-7, 2, 0}}, {1, 2, {0, 0, 0}}}));
  EXPECT_EQ(half_list(points, {cube(5).vectors, {false, false, false}}, 1),
            (Images{{1, 2, {0, 0, 0}}}));
}

TYPED_TEST(Periodic, PointsOnAFace) {
  EXPECT_EQ(
      half_list<TypeParam>({{0, 0, 0}, {6, 0, 0}, {6, 6, 6}, {5.5, 0, 0}, {3, 0, 0}}, cube(6), 1),
      (Images{{0, 1, {-1, 0, 0}},
              {0, 2, {-1, -1, -1}},
              {0, 3, {-1, 0, 0}},
              {1, 2, {0, -1, -1}},
              {1, 3, {0, 0, 0}},
              {2, 3, {0, 1, 1}}}));
}

TYPED_TEST(Periodic, TinyNegativeCoordinate) {
  for (const TypeParam x : {TypeParam(-1e-30), TypeParam(-0.0), TypeParam(0)})
    EXPECT_EQ(half_list<TypeParam>({{x, 2, 2}, {0.5, 2, 2}, {7.5, 2, 2}}, cube(8), 0.75),
              (Images{{0, 1, {0, 0, 0}}, {0, 2, {-1, 0, 0}}}));
}

TYPED_TEST(Periodic, TwoDimensions) {
  Cloud<TypeParam, 2> points;
  for (const auto& point : lattice<TypeParam>(5, 6, 1)) points.push_back({point[0], point[1]});
  on_every_target([&](Context& context) {
    EXPECT_EQ(
        find_neighbours(context, points, {.cutoff = 1.5, .cell = PeriodicCell::rectangle(5, 6)})
            .pairs(),
        30 * 4);
    EXPECT_THAT([&] { (void)find_neighbours(context, points, {.cutoff = 1, .cell = cube(6)}); },
                ThrowsMessage<std::invalid_argument>(HasSubstr("out of the plane")));
  });
}

TYPED_TEST(Periodic, AVastCellRoundASmallCloudIsAsGoodAsOpen) {
  const auto points = uniform_cloud<TypeParam>(300, 7, 5);
  for (const double vast : {1e8, 1e30}) {
    EXPECT_EQ(half_list(points, PeriodicCell::orthorhombic(5, 5, vast), 1),
              half_list(points, PeriodicCell::rectangle(5, 5), 1));
    EXPECT_EQ(half_list(points, cube(vast), 1), half_list(points, open_space, 1));
  }
}

TYPED_TEST(Periodic, AStrayPointInAnOpenSystemLeavesTheOthersAlone) {
  const Cloud<TypeParam> points{
      {0, 0, 0}, {3.5, 0, 0}, {0, 0, 0}, {0.5, 0, 0}, {TypeParam(1e30), 0, 0}};
  const std::vector<Index> starts{0, 2, 5};
  const std::vector cells{cube(4), open_space};
  on_every_target([&](Context& context) {
    EXPECT_EQ(table_of(find_neighbours(
                  context, points, {.cutoff = 1, .half = true, .systems = Systems{starts, cells}})),
              (Table{{1}, {}, {3}, {}, {}}));
  });
}

TEST(Periodic, ShiftsThatWouldOverflowAreRefused) {
  const Cloud<double> point(1);
  const auto skewed_by = [](double skew) {
    return PeriodicCell{{{{1, 0, 0}, {skew, 0.01, 0}}}, {true, true, false}};
  };
  on_every_target([&](Context& context) {
    EXPECT_EQ(count_neighbours(context, point, {.cutoff = 22.003, .cell = skewed_by(1e5)}).pairs(),
              75838);
    EXPECT_THAT(
        [&] { (void)count_neighbours(context, point, {.cutoff = 22.003, .cell = skewed_by(1e6)}); },
        ThrowsMessage<std::invalid_argument>(HasSubstr("less skewed")));
  });
}

TEST(Periodic, ASkewedCellNeedsNoMoreMemoryThanItsReducedForm) {
  const auto points = uniform_cloud<double>(20000, 1);
  const auto peak_with = [&](const PeriodicCell& cell) {
    Context context({.device = Device::host()});
    const Offset pairs = count_neighbours(context, points, {.cutoff = 0.05, .cell = cell}).pairs();
    return std::pair(pairs, context.pool()->usage().peak);
  };
  EXPECT_EQ(peak_with({{{{1, 0, 0}, {500, 1, 0}, {-300, 70, 1}}}}), peak_with(cube(1)));
}

TEST(Periodic, ManySystemsGiveWhatEachGivesAlone) {
  constexpr Index systems = 1000;
  constexpr Index size = 50;
  const auto points = uniform_cloud<float>(std::size_t{systems} * size, 6);
  std::vector<Index> starts{0};
  std::vector<PeriodicCell> cells;
  for (Index system = 0; system < systems; ++system) {
    starts.push_back(starts.back() + size);
    cells.push_back({{{{1, 0, 0}, {0.001 * system, 1, 0}, {0, 0, 1.3}}}});
  }
  const Table rows = sorted(same_on_every_target([&](Context& context) {
    return find_neighbours(context, points, {.cutoff = 0.35, .systems = Systems{starts, cells}});
  }));
  for (Index i = 0; i < points.size(); i += 101) {
    Entries<float> expected;
    for (Index j = starts[i / size]; j < starts[i / size + 1]; ++j)
      if (j != i) add_images(expected, 0, j, points[i], points[j], cells[i / size], 0.35F);
    EXPECT_EQ(rows[i], table_of(expected, 1).front());
  }
}

/// The crystal's spacing is the cutoff, so each pair is decided by rounding. Its points spill a
/// little or far out of the cell, and those deep inside are clear of the wrapped ones or not.
TEST(Periodic, PairsAtTheCutoffWhereverPointsAreWrapped) {
  const PeriodicCell cell = cube(1.2);
  for (const float spill : {0.0F, 0.05F, 0.25F, 0.45F, 7.3F}) {
    auto points = lattice<float>(12, 12, 6);
    for (auto& point : points)
      point = {0.1F * point[0] + spill, 0.1F * point[1], 0.1F * point[2] + 0.3F};
    Entries<float> expected;
    for (Index i = 0; i < points.size(); ++i)
      for (Index j = 0; j < points.size(); ++j)
        if (j != i && std::abs(points[i][2] - points[j][2]) < 0.15F)
          add_images(expected, i, j, points[i], points[j], cell, 0.1F);
    EXPECT_EQ(sorted(same_on_every_target([&](Context& context) {
                return find_neighbours(context, points, {.cutoff = 0.1, .cell = cell});
              })),
              table_of(expected, points.size()));
  }
}

TEST(Periodic, LargeListsAreTheSameOnEveryTarget) {
  auto points = uniform_cloud<float>(50000, 2);
  for (Index i = 0; i < points.size(); i += 3) points[i][i % 2] += 17;
  const PeriodicCell cell{{{{1, 0, 0}, {0.4, 1, 0}, {-0.2, 0.3, 1}}}};
  const SearchOptions options{.cutoff = 0.04, .cell = cell};
  const Table rows = same_on_every_target(
      [&](Context& context) { return find_neighbours(context, points, options); });
  SearchOptions fuller = options;
  fuller.contents = everything;
  const auto entries =
      entries_of<float>(contexts().back(), find_neighbours(contexts().back(), points, fuller));
  EXPECT_TRUE(table_of(entries, points.size()) == rows);
  for (Index i = 0; i < points.size(); i += 4999) {
    Entries<float> expected;
    for (Index j = 0; j < points.size(); ++j)
      if (j != i) add_images(expected, i, j, points[i], points[j], cell, 0.04F);
    const auto row = std::ranges::equal_range(entries, i, {}, &Entry<float>::i);
    EXPECT_EQ(sorted(Entries<float>(row.begin(), row.end())), expected);
  }
}

}  // namespace
}  // namespace kith::testing
