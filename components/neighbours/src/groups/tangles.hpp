// Links the homes that the ordinary rounds cannot settle: those beside a crowd of another set.
//
// Two crowds in one cell take turns in the slots, so stretches stay short however many links are
// made. Here each bucket's slots are given new places along a Morton curve, which parts the crowds,
// and nested boxes round the places let a home pass over all that is out of range.
#pragma once

#include <bit>

#include "kith/morton/codes.hpp"
#include "kith/sorting/radix_sort.hpp"
#include "linking.hpp"

namespace kith::detail {

/// A box for every `fan` places, then one for every `fan` of those boxes, and so on up to one.
template <Precision Real>
struct BoxLevels {
  static constexpr Index fan = group_tuning::box_fan;

  const Box<Real>* boxes;
  Index places;

  static KITH_INLINE Index above(Index count) { return (count - 1) / fan + 1; }

  /// The first place of the largest box that holds `place` and is far; without one, `place`.
  template <std::predicate<Box<Real>> IsFar>
  KITH_INLINE Index start_of_far(Index place, const IsFar& is_far) const {
    const Box<Real>* level = boxes;
    Index start = place;
    Index box = place;
    for (Index count = places, width = fan; count > 1; level += count, width *= fan) {
      count = above(count);
      box /= fan;
      if (!is_far(level[box])) break;
      start = box * width;  // the width overflows only for box 0
    }
    return start;
  }
};

/// The slots in their new order. Each bucket keeps its range, so a run of slots is one of places.
template <Precision Real>
class CurveOrder {
 public:
  template <SearchMode mode>
  CurveOrder(Context& context, const Surroundings<Real, mode>& around)
      : slots_(argsort(context, keys_of(context, around))) {
    Offset total = 0;
    for (Index count = around.slots(); count > 1; total += count) count = Levels::above(count);
    boxes_ = Buffer<Box<Real>>(context, total);

    const Box<Real>* below = nullptr;
    Box<Real>* level = boxes_.data();
    for (Index count = around.slots(); count > 1; level += count) {
      for_each(context, Levels::above(count), [=, slot = slots_.data()](Index number) {
        const Index first = number * Levels::fan;
        Box<Real> box = Box<Real>::empty();
        for (Index i = first; i < count && i < first + Levels::fan; ++i)
          box = merge(box, below != nullptr
                               ? below[i]
                               : Box<Real>{around.position(slot[i]), around.position(slot[i])});
        level[number] = box;
      });
      below = level;
      count = Levels::above(count);
    }
  }

  const Index* slots() const { return slots_.data(); }
  BoxLevels<Real> boxes() const { return {boxes_.data(), static_cast<Index>(slots_.size())}; }

 private:
  using Levels = BoxLevels<Real>;

  /// The bucket, then as many low bits of the Morton code as fit. So the curve repeats through
  /// space, and is as fine however far the points spread.
  template <SearchMode mode>
  static Buffer<std::uint64_t> keys_of(Context& context, const Surroundings<Real, mode>& around) {
    using Curve = Morton<std::uint64_t>;
    constexpr double cells = Curve::side;
    const double period = around.link() * cells / group_tuning::curve_cells_per_link;
    const double per_period = period > 0 ? 1 / period : 0;
    const int bucket_bits = std::bit_width(around.buckets());
    Buffer<std::uint64_t> keys(context, around.slots());
    for_each(context, around.slots(), [=, key = keys.data()](Index slot) {
      const auto cell = [&](int axis) KITH_INLINE_LAMBDA {
        const double periods = around.position(slot)[axis] * per_period;
        const double part = periods - __builtin_floor(periods);
        return part < 1 ? static_cast<Index>(part * cells) : 0;  // NaN after an overflow
      };
      const std::uint64_t code = Curve::encode({cell(0), cell(1), cell(2)});
      key[slot] = (std::uint64_t{around.bucket(slot)} << (64 - bucket_bits)) |
                  (code & (~std::uint64_t{0} >> bucket_bits));
    });
    return keys;
  }

  Buffer<Index> slots_;
  Buffer<Box<Real>> boxes_;
};

/// A LaterRound over places. A home looks all round, since the slots before it are now anywhere in
/// its bucket.
template <Precision Real, SearchMode mode>
struct TangledRound {
  using Home = typename Surroundings<Real, mode>::Home;

  Surroundings<Real, mode> around;
  SlotGroups groups;
  Waiting waiting;
  const Index* slot_at;
  BoxLevels<Real> boxes;
  /// For each place, the first of its stretch.
  const Index* stretch_starts;
  Index most_steps;

  KITH_INLINE void operator()(Index slot) const {
    if (waiting.slots[slot] == 0) return;
    const Home home = around.home(slot);
    Index own = slot;
    bool settled = true;
    around.for_each_run(home, Sides::all, [&](Index first, Index last) KITH_INLINE_LAMBDA {
      if (!link_run(home, own, first, last)) settled = false;
      return true;
    });
    waiting.set(slot, !settled);
  }

 private:
  KITH_INLINE bool link_run(Home home, Index& own, Index first, Index last) const {
    const auto is_far = [&](const Box<Real>& box)
                            KITH_INLINE_LAMBDA { return around.is_out_of_reach(home, box); };
    for (Index steps = 0; last > first; ++steps) {
      if (steps == most_steps) return false;
      const Index place = last - 1;
      last = boxes.start_of_far(place, is_far);
      if (last != place) continue;
      const Index slot = slot_at[place];
      Index shared = groups.is_core(slot) ? groups.forest.meet(own, slot, most_steps) : own;
      if (shared == Forest::apart) {
        if (!around.reaches(home, slot)) continue;
        shared = groups.forest.unite(own, slot, most_steps);
        if (shared == Forest::apart) return false;
      }
      own = shared;
      last = stretch_starts[place];
    }
    return true;
  }
};

}  // namespace kith::detail
