// Lists of more than 2^32 entries, with every row checked. By default they run in miniature.
#include <gmock/gmock.h>

#include "cube.hpp"
#include "kith/neighbours.hpp"
#include "places.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

class HugeLists : public OnHostAndDevice {
 public:
  /// Runs a check on a cube that gives more than 2^32 entries, if `bytes` for each of them fit.
  void at_full_size(void (HugeLists::*check)(int), int side, std::size_t bytes) {
    fewest_entries_ = (Offset{1} << 32) + 1;
    const std::size_t needed = bytes * 4'500'000'000 + std::size_t{100} * side * side * side;
    if (context_.pool()->room(true) < needed) GTEST_SKIP() << "it needs " << needed << " bytes";
    (this->*check)(side);
  }

  void expect_rows(const Cube& cube, const NeighbourList& list) {
    ASSERT_EQ(list.size(), cube.size());
    EXPECT_GE(list.entries(), fewest_entries_);
    ASSERT_EQ(download(list.offsets().slice(cube.size(), 1)).front(), list.entries());
    const detail::ListColumns& has = list.storage().columns;
    const float* distances = std::get<0>(has.distances) ? list.distances<float>().data() : nullptr;
    const auto* pairs = has.pair_array ? list.pair_array().data() : nullptr;
    const auto is_wrong = [=, offsets = list.offsets().data(), indices = list.indices().data(),
                           entries = list.entries()](std::size_t row) {
      const auto i = static_cast<Index>(row);
      if (offsets[i + 1] > entries) return true;
      Cube::Digest digest;
      for (Offset at = offsets[i]; at < offsets[i + 1]; ++at) {
        const Index j = indices[at];
        digest.add(j);
        if (pairs != nullptr && (pairs[at][0] != i || pairs[at][1] != j)) return true;
        if (distances != nullptr &&
            distances[at] != root_of(static_cast<float>(cube.squared_distance(i, j))))
          return true;
      }
      return digest != cube.digest_of_row(i);
    };
    Buffer<std::uint8_t> wrong(context_, cube.size());
    for_each(context_, wrong.size(),
             [=, out = wrong.data()](std::size_t row) { out[row] = is_wrong(row) ? 1 : 0; });
    const auto verdicts = download(wrong);
    EXPECT_EQ(std::ranges::find(verdicts, 1) - verdicts.begin(), cube.size()) << "is a wrong row";
  }

  void search(const Cube& cube, SearchOptions options) {
    if (!options.radii) options.cutoff = cube.cutoff();
    if (cube.periodic) options.cell = PeriodicCell::orthorhombic(cube.side, cube.side, cube.side);
    for (const Method method : {Method::grid, Method::tree}) {
      SCOPED_TRACE(method == Method::grid ? "grid" : "tree");
      options.method = method;
      expect_rows(cube, find_neighbours(context_, cube.points(context_), options));
    }
  }

  /// These also overflow the stage that a device builds short rows in.
  void short_rows(int side) {
    search({side, 9}, {});
    search({.side = side, .squared_range = 9, .periodic = true}, {});
  }

  void long_rows(int side) {
    const Cube cube{side, 3 * side * side};
    search(cube, {});
    const std::vector radii(cube.size(), static_cast<float>(cube.cutoff()));
    search(cube, {.radii = Radii{RadiusRule::max, radii}});
  }

  void extras(int side) {
    search({side, 9}, {.contents = {.distances = true, .order = RowOrder::by_distance}});
    search({side, 9}, {.contents = {.pair_array = true}});
  }

  /// The two k take shortlists of different sizes.
  void nearest_rows(int side) {
    for (const auto& [cube, k] : {std::pair(Cube{side, 5}, 56U), {Cube{side * 7 / 9, 9}, 122U}})
      expect_rows(cube,
                  nearest(context_, cube.points(context_),
                          {.k = k, .within = cube.cutoff(), .contents = {.distances = true}}));
    const Cube cube{.side = side, .squared_range = 5, .periodic = true};
    expect_rows(cube, nearest(context_, cube.points(context_),
                              {.k = 56, .cell = PeriodicCell::orthorhombic(side, side, side)}));
  }

  void verlet_rows(int side) {
    const Cube cube{side, 9};
    const auto points = cube.points(context_);
    const VerletOptions options{.search = {.cutoff = 2.9, .contents = {.distances = true}},
                                .skin = 0.15};
    VerletList<float> list;
    EXPECT_TRUE(list.update(context_, points, options));
    EXPECT_FALSE(list.update(context_, points, options));
    expect_rows(cube, list.candidates(context_));
  }

  void overlap_rows(int side) {
    const Cube cube{.side = side, .squared_range = 9, .with_self = true};
    const auto points = cube.points(context_);
    Buffer<Sphere<float>> balls(context_, cube.size());
    for_each(context_, cube.size(),
             [in = points.data(), out = balls.data()](Index i) { out[i] = {in[i], 1.52F}; });
    expect_rows(cube, find_overlaps(context_, balls, Tree(context_, balls)));
  }

  void sorted_rows(int side) {
    const auto points = Cube{side, 9}.points(context_);
    const SearchOptions options{.cutoff = 2.0 * side, .contents = {.order = RowOrder::by_index}};
    EXPECT_THAT([&] { (void)find_neighbours(context_, points, options); },
                is_refused("one with sorted rows holds at most"));
  }

 private:
  Context context_ =
      contexts().back().is_host() ? Context({.device = Device::host()}) : new_context();
  Offset fewest_entries_ = 1;
};
INSTANTIATE_TEST_SUITE_P(, HugeLists, ::testing::Bool(), place_name);

TEST_P(HugeLists, InMiniature) {
  short_rows(12);
  long_rows(11);
  extras(12);
  nearest_rows(12);
  verlet_rows(12);
  overlap_rows(12);
}

TEST_P(HugeLists, DISABLED_ShortRows) { at_full_size(&HugeLists::short_rows, 332, 4); }
TEST_P(HugeLists, DISABLED_LongRows) { at_full_size(&HugeLists::long_rows, 41, 4); }
TEST_P(HugeLists, DISABLED_Extras) { at_full_size(&HugeLists::extras, 332, 13); }
TEST_P(HugeLists, DISABLED_Nearest) { at_full_size(&HugeLists::nearest_rows, 428, 13); }
TEST_P(HugeLists, DISABLED_Verlet) { at_full_size(&HugeLists::verlet_rows, 332, 13); }
TEST_P(HugeLists, DISABLED_Overlaps) { at_full_size(&HugeLists::overlap_rows, 332, 6); }
TEST_P(HugeLists, DISABLED_LongSortedRowsAreRefused) {
  at_full_size(&HugeLists::sorted_rows, 41, 4);
}

}  // namespace
}  // namespace kith::testing
