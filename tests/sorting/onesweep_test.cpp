#include "device/onesweep.hpp"

#include "sorting/emulated_phases.hpp"
#include "sorting/reference.hpp"
#include "support/contexts.hpp"

namespace kith::testing {
namespace {

template <Index width, SortKey Key>
void expect_emulated_teams_sort(const SortOptions& options) {
  using Word = BitsOf<Key>;
  // Three rows of 64-bit keys take two rounds to stage.
  constexpr detail::TileShape shape{
      .threads = 320, .rows = 3, .window = 2, .lead = 1, .staging_bytes = 5120};
  constexpr Index count = 2 * shape.size() + 77;
  const auto keys = make_keys<Key>(count);
  std::vector<Word> words(count);
  std::ranges::transform(keys, words.begin(), [](Key key) { return static_cast<Word>(key); });
  std::vector<Word> sorted(count);
  std::vector<Index> order(count);

  const detail::Onesweep<Word, Index, shape> sort(
      contexts().front(), detail::format_of<Key>("test", options), count, {words.data(), nullptr},
      {sorted.data(), order.data()});
  emulate_phases<width, shape.threads>(sort.phases());
  EXPECT_EQ(order, stable_order(keys, options));
  EXPECT_EQ(sorted, permuted(words, order));
}

TEST(Onesweep, SortsOnWarpsOf32OneTeamAtATime) {
  expect_emulated_teams_sort<32, std::uint32_t>({.end_bit = 16});
}

TEST(Onesweep, SortsOnWarpsOf64OneTeamAtATime) {
  expect_emulated_teams_sort<64, std::int64_t>({.descending = true, .begin_bit = 54});
}

TEST(DigitChain, CarriesSumsUpToTheLargestIndex) {
  constexpr Index tile_size = Index{1} << 30;
  constexpr Index tiles = 6;
  constexpr std::array<Index, tiles> counts{tile_size, tile_size, tile_size, tile_size - 2, 0, 1};
  std::vector<Index> words(tiles * detail::radix);
  const detail::DigitChain<tile_size, 2> chain(words.data());
  for (Index tile = 0, before = 0; tile < tiles; before += counts[tile++]) {
    chain.publish(tile, 5, counts[tile]);
    EXPECT_EQ(chain.look_back(tile, 5, counts[tile]), before);
  }
}

}  // namespace
}  // namespace kith::testing
