#include <numeric>

#include "in_kernel.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;
using enum RadiationAxis;

constexpr Offset two_to(int power) { return Offset{1} << power; }

static_assert(Indexer(3, 5, 4)(1, 3, 2) == 34 && Indexer(3, 5, 4).size() == 60);
static_assert(Indexer(3, 5).checked(2, 4) == 14 && !Indexer(3, 5).checked(3, 0));
static_assert(!Indexer<2>::make(-1, 0) && !Indexer<2>::make(two_to(32), two_to(32)));
static_assert(sizeof(CameraMaterialLayout) == 4 * sizeof(Offset));

// The wrong number or kind of indices or extents does not compile.
static_assert(std::invocable<Indexer<3>, int, Index, Offset>);
static_assert(!std::invocable<Indexer<3>, int, int>);
static_assert(!std::invocable<Indexer<3>, int, int, int, int>);
static_assert(!std::invocable<Indexer<2>, int, double>);
static_assert(!std::constructible_from<Indexer<3>, int, int>);

template <class A, class B>
concept KeptApart = !std::constructible_from<A, B> && !std::constructible_from<B, A>;
static_assert(KeptApart<RadiationLayout, SourceFluxLayout>);
static_assert(KeptApart<MaterialPropertyLayout, SourceCameraFluxLayout>);
static_assert(KeptApart<CameraMaterialLayout, SpecularRadiationLayout>);
static_assert(KeptApart<CameraMaterialLayout, Indexer<4>>);

template <class Layout>
concept HasCameras = requires(Layout layout) { extent_of<camera>(layout); };
static_assert(HasCameras<SourceCameraFluxLayout> && !HasCameras<RadiationLayout>);

template <Portable Layout, Integer... Indices>
void expect_offset_and_size(Offset offset, Offset size, Layout layout, Indices... indices) {
  on_every_target([&](Context& context) {
    EXPECT_EQ(in_kernel(context, layout, indices...), offset);
    EXPECT_EQ(checked_in_kernel(context, layout, indices...), offset);
    EXPECT_EQ(in_kernel(context, [=] { return layout.size(); }), size);
  });
}

TEST(Layouts, GiveTheKnownOffsets) {
  expect_offset_and_size(14, 20, RadiationLayout(5, 4), 3, 2);
  expect_offset_and_size(6, 12, SourceFluxLayout(3, 4), 1, 2);
  expect_offset_and_size(34, 60, MaterialPropertyLayout(3, 5, 4), 1, 3, 2);
  expect_offset_and_size(12, 24, SourceCameraFluxLayout(3, 4, 2), 1, 2, 0);
  expect_offset_and_size(68, 120, CameraMaterialLayout(3, 5, 4, 2), 1, 3, 2, 0);
  expect_offset_and_size(54, 120, SpecularRadiationLayout(3, 2, 5, 4), 1, 0, 3, 2);
}

/// Expects that `axes` name the layout's extents, in their order.
template <RadiationAxis... axes, Portable Layout>
void expect_axes(Layout layout) {
  on_every_target([&](Context& context) {
    EXPECT_EQ(in_kernel(context, [=] { return std::array{extent_of<axes>(layout)...}; }),
              layout.extents());
  });
}

TEST(Layouts, NameTheirAxesSlowestFirst) {
  expect_axes<primitive, band>(RadiationLayout(5, 4));
  expect_axes<source, band>(SourceFluxLayout(3, 4));
  expect_axes<source, primitive, band>(MaterialPropertyLayout(3, 5, 4));
  expect_axes<source, band, camera>(SourceCameraFluxLayout(3, 4, 2));
  expect_axes<source, primitive, band, camera>(CameraMaterialLayout(3, 5, 4, 2));
  expect_axes<source, camera, primitive, band>(SpecularRadiationLayout(3, 2, 5, 4));
}

TEST(Indexer, KeepsEveryExtent) {
  EXPECT_THAT(Indexer(3, 2, 5, 4).extents(), ElementsAre(3, 2, 5, 4));
}

TEST(Indexer, WorksInSixtyFourBits) {
  expect_offset_and_size(9999999999, 10000000000, Indexer(100000, 100000), 99999, 99999);
  expect_offset_and_size(two_to(41) - 1, two_to(41), Indexer(2, two_to(40)), 1, two_to(40) - 1);
}

TEST(Indexer, CountsUpInRowMajorOrder) {
  const Indexer indexer(3, 7, 2, 11);
  std::vector<std::array<int, 4>> in_order;
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 7; ++j)
      for (int k = 0; k < 2; ++k)
        for (int l = 0; l < 11; ++l) in_order.push_back({i, j, k, l});
  std::vector<Offset> expected(indexer.size());
  std::iota(expected.begin(), expected.end(), 0);

  on_every_target([&](Context& context) {
    const auto indices = upload(context, in_order);
    const auto offset = [=, at = indices.view()](Index n) {
      return indexer(at[n][0], at[n][1], at[n][2], at[n][3]);
    };
    EXPECT_EQ(tabulate(context, static_cast<Index>(in_order.size()), offset), expected);
  });
}

TEST(Indexer, ChecksEveryAxis) {
  on_every_target([](Context& context) {
    const auto checked = [&](std::int64_t i, std::int64_t j, std::int64_t k) {
      return checked_in_kernel(context, Indexer(3, 5, 4), i, j, k);
    };
    EXPECT_EQ(checked(0, 0, 0), 0);
    EXPECT_EQ(checked(2, 4, 3), 59);
    EXPECT_EQ(checked(3, 0, 0), std::nullopt);
    EXPECT_EQ(checked(0, 5, 0), std::nullopt);
    EXPECT_EQ(checked(0, 0, 4), std::nullopt);
    EXPECT_EQ(checked(1, -1, 0), std::nullopt);
    EXPECT_EQ(checked(std::int64_t{1} << 32, 0, 0), std::nullopt);
    EXPECT_EQ(checked_in_kernel(context, Indexer(1, ~Offset{0}), 0, -2), std::nullopt);
  });
}

TEST(Indexer, IsEmptyWithAZeroExtentHoweverLargeTheOthers) {
  const Indexer empty(two_to(63), two_to(63), 0);
  EXPECT_EQ(empty.size(), 0);
  on_every_target([&](Context& context) {
    EXPECT_EQ(make_in_kernel<Indexer<3>>(context, two_to(63), two_to(63), 0), empty);
    EXPECT_EQ(checked_in_kernel(context, empty, 0, 0, 0), std::nullopt);
  });
}

TEST(Indexer, RefusesNegativeAndOverflowingExtents) {
  EXPECT_THAT([] { return Indexer(3, -5, 0); }, is_refused_with("(3, -5, 0) must not be negative"));
  EXPECT_THAT([] { return CameraMaterialLayout(65536, 65536, 65536, 65536); },
              is_refused_with("overflows"));
  EXPECT_EQ(Indexer(two_to(32) - 1, two_to(32) + 1).size(), ~Offset{0});
  on_every_target([](Context& context) {
    EXPECT_EQ(make_in_kernel<Indexer<2>>(context, 3, 5), Indexer(3, 5));
    EXPECT_EQ(make_in_kernel<Indexer<2>>(context, 1, -1), std::nullopt);
    EXPECT_NE(make_in_kernel<Indexer<2>>(context, two_to(32) - 1, two_to(32) + 1), std::nullopt);
    EXPECT_EQ(make_in_kernel<Indexer<2>>(context, two_to(32), two_to(32)), std::nullopt);
    EXPECT_EQ(make_in_kernel<Indexer<3>>(context, two_to(63), 3, 1), std::nullopt);
  });
}

}  // namespace
}  // namespace kith::testing
