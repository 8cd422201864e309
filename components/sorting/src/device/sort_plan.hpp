// Everything that the kernel of one device sort is given.
#pragma once

#include "device/digit_chain.hpp"
#include "device/tile_shape.hpp"

namespace kith::detail {

template <KeyWord Word, ValueWord Value, TileShape shape>
struct SortPlan {
  using Chain = DigitChain<shape.size(), shape.window>;

  /// The first pass goes from `input` to `first_target`. The others alternate between `scratch` and
  /// `output`, and end in `output`.
  Columns<Word, Value> input;
  Columns<Word, Value> first_target;
  Columns<Word, Value> scratch;
  Columns<Word, Value> output;
  Index* starts;  // for each pass and digit, where its keys start in the output
  Index* chains;  // two, which passes take in turn; each pass clears the other
  KeyOrder<Word> order;
  Passes passes;
  Index count;
  Index tiles;

  /// Where the pairs are when `done` passes are over.
  KITH_INLINE Columns<Word, Value> after(Index done) const {
    const auto pick = [&](auto* start, auto* first, auto* odd, auto* even) KITH_INLINE_LAMBDA {
      if (done <= 1) return done == 0 ? start : first;
      return (passes.count() - done) % 2 != 0 ? odd : even;
    };
    return {pick(input.keys, first_target.keys, scratch.keys, output.keys),
            pick(input.values, first_target.values, scratch.values, output.values)};
  }

  KITH_INLINE Chain chain(Index pass) const { return Chain(chains + tiles * radix * (pass % 2)); }

  KITH_INLINE Index size_of(Index tile) const {
    const Index left = count - tile * shape.size();
    return left < shape.size() ? left : shape.size();
  }
};

}  // namespace kith::detail
