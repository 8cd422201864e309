#include <numeric>

#include "in_kernel.hpp"

namespace kith::testing {
namespace {

constexpr Resolution full_hd{1920, 1080};
constexpr Index most = std::numeric_limits<Index>::max();

static_assert(flat_index({7, 3, 5}, {512, 256}, full_hd) == 501635);
static_assert(!checked_flat_index({1920, 0}, full_hd));
static_assert(pixel_at(501635, full_hd) == Pixel{515, 261});

constexpr auto flat = [](auto... arguments) { return flat_index(arguments...); };
constexpr auto checked = [](auto... arguments) { return checked_flat_index(arguments...); };

TEST(Pixels, GiveTheKnownIndex) {
  on_every_target([](Context& context) {
    const Pixel tile{512, 256};
    for (const Index u : {0U, 7U, most}) {
      const LaunchIndex launch{u, 3, 5};
      EXPECT_EQ(in_kernel(context, [=] { return pixel_of(launch, tile); }), (Pixel{515, 261}));
      EXPECT_EQ(in_kernel(context, flat, launch, tile, full_hd), 501635);
      EXPECT_EQ(in_kernel(context, checked, launch, tile, full_hd), 501635);
    }
    EXPECT_EQ(in_kernel(context, flat, Pixel{515, 261}, full_hd), 501635);
  });
}

TEST(Pixels, WorkInSixtyFourBits) {
  on_every_target([](Context& context) {
    EXPECT_EQ(in_kernel(context, flat, Pixel{99999, 99999}, Resolution{100000, 100000}),
              9999999999);
  });
}

TEST(Pixels, AreRejectedOutsideTheImage) {
  on_every_target([](Context& context) {
    EXPECT_EQ(in_kernel(context, checked, Pixel{1919, 1079}, full_hd), 1920 * 1080 - 1);
    for (const Pixel outside : {Pixel{1920, 0}, Pixel{0, 1080}})
      EXPECT_EQ(in_kernel(context, checked, outside, full_hd), std::nullopt);
    for (const LaunchIndex wraps : {LaunchIndex{0, most, 0}, LaunchIndex{0, 0, most}})
      EXPECT_EQ(in_kernel(context, checked, wraps, Pixel{2, 2}, full_hd), std::nullopt);
  });
}

TEST(Pixels, OfOverhangingTilesCoverTheImageOnce) {
  const Resolution image{21, 13};
  constexpr Index side = 8;
  std::vector<Offset> expected(image.width * image.height);
  std::iota(expected.begin(), expected.end(), 0);

  on_every_target([&](Context& context) {
    std::vector<Offset> covered;
    for (Index y = 0; y < image.height; y += side)
      for (Index x = 0; x < image.width; x += side) {
        const auto tile = tabulate(context, side * side, [=](Index i) {
          return checked_flat_index({0, i % side, i / side}, {x, y}, image);
        });
        for (const std::optional<Offset> index : tile)
          if (index) covered.push_back(*index);
      }
    std::ranges::sort(covered);
    EXPECT_EQ(covered, expected);
  });
}

}  // namespace
}  // namespace kith::testing
