#include "hierarchy/crowds.hpp"

#include "kith/sorting/radix_sort.hpp"

namespace kith::detail {
namespace {

using Codes = SortedCodes<std::uint64_t>;
using InnerCodes = Morton<std::uint32_t>;
constexpr int inner_bits = 3 * InnerCodes::bits;

/// Elements that are still being sorted. Equal codes are in consecutive slots.
struct Unsettled {
  Buffer<std::uint64_t> codes;
  Buffer<Index> slots;  // empty if each element is in the slot of its own number
};

/// The crowds among some elements, end to end.
struct Crowds {
  Index count;
  Buffer<Index> slots;
  Buffer<Index> crowd_of_member;
};

KITH_INLINE bool is_crowded(const Codes& sorted, Index i) {
  Index first = i;
  for (Index step = std::bit_ceil(most_items_per_code); step > 0; step /= 2)
    if (first >= step && sorted.codes[first - step] == sorted.codes[i]) first -= step;
  return sorted.crowds(first);
}

Crowds crowds_in(Context& context, const Unsettled& unsettled) {
  const Codes sorted{unsettled.codes.data(), static_cast<Index>(unsettled.codes.size()), 0};
  Buffer<Index> members =
      indices_where(context, sorted.count, [sorted](Index i) { return is_crowded(sorted, i); });
  Buffer<Index> numbers(context, members.size());
  for_each(context, members.size(),
           [=, member = members.data(), out = numbers.data()](std::size_t i) {
             out[i] = i > 0 && sorted.codes[member[i]] != sorted.codes[member[i - 1]] ? 1 : 0;
           });
  const Index count = inclusive_scan(context, numbers, numbers) + 1;
  if (!unsettled.slots.empty()) members = gather(context, unsettled.slots, members);
  return {count, std::move(members), std::move(numbers)};
}

template <Precision Real>
Buffer<Box<Real>> boxes_of(Context& context, const Crowds& crowds, const PointsView<Real>& centres,
                           const Index* order) {
  constexpr std::size_t stretch = 32;  // members for one thread, so that few atomics meet
  Buffer<Box<Real>> boxes(context, crowds.count);
  fill(context, boxes, Box<Real>::empty());
  const std::size_t members = crowds.slots.size();
  for_each(context, divide_rounding_up(members, stretch),
           [=, slot = crowds.slots.data(), crowd = crowds.crowd_of_member.data(),
            out = boxes.data()](std::size_t part) {
             const std::size_t last = std::min(members, (part + 1) * stretch);
             Box<Real> box = Box<Real>::empty();
             for (std::size_t i = part * stretch; i < last; ++i) {
               const Vec3<Real> centre = centres[order[slot[i]]];
               box = merge(box, {centre, centre});
               if (i + 1 < last && crowd[i + 1] == crowd[i]) continue;
               for (int axis = 0; axis < 3; ++axis) {
                 atomic_min(&out[crowd[i]].low[axis], box.low[axis]);
                 atomic_max(&out[crowd[i]].high[axis], box.high[axis]);
               }
               box = Box<Real>::empty();
             }
           });
  return boxes;
}

/// Half the longest side, since a whole one may overflow.
template <Precision Real>
KITH_INLINE double half_side(const Box<Real>& box) {
  double half = 0;
  for (int axis = 0; axis < 3; ++axis)
    half = std::max(half, double{box.high[axis]} / 2 - double{box.low[axis]} / 2);
  return half;
}

/// The ends of the longest side get different codes, so each round makes progress.
template <Precision Real>
KITH_INLINE std::uint32_t code_in(const Box<Real>& box, const Vec3<Real>& centre) {
  const double half = half_side(box);
  if (half == 0) return 0;
  InnerCodes::Cell cell{};
  for (int axis = 0; axis < 3; ++axis) {
    const double part = (double{centre[axis]} / 2 - double{box.low[axis]} / 2) / half;
    cell[axis] = std::min(static_cast<Index>(part * InnerCodes::side), InnerCodes::side - 1);
  }
  return InnerCodes::encode(cell);
}

}  // namespace

template <Precision Real>
void spread_crowds(Context& context, const PointsView<Real>& centres, Buffer<std::uint64_t> codes,
                   Index leaf_size, Index* order, LeafMark* marks) {
  Unsettled unsettled{std::move(codes), {}};
  // A round divides a crowd's side by 2^10, so even doubles need fewer than marks have room for.
  for (Index round = 1;; ++round) {
    Crowds crowds = crowds_in(context, unsettled);
    const auto members = static_cast<Index>(crowds.slots.size());
    if (members == 0) return;
    const Buffer<Box<Real>> boxes = boxes_of(context, crowds, centres, order);
    unsettled = {Buffer<std::uint64_t>(context, members), std::move(crowds.slots)};
    Buffer<Index> items(context, members);
    const Index* const slot = unsettled.slots.data();
    const Index* const crowd = crowds.crowd_of_member.data();
    const Box<Real>* const box = boxes.data();
    std::uint64_t* const code = unsettled.codes.data();
    Index* const item = items.data();

    for_each(context, members, [=](Index i) {
      item[i] = order[slot[i]];
      code[i] = Offset{crowd[i]} << inner_bits | code_in(box[crowd[i]], centres[item[i]]);
    });
    sort_by_key(context, unsettled.codes, items,
                {.end_bit = inner_bits + static_cast<int>(std::bit_width(crowds.count - 1))});
    const auto place = [=, sorted = Codes{code, members, leaf_size}](Index i) {
      order[slot[i]] = item[i];
      if (i + 1 == members || crowd[i + 1] != crowd[i]) return;
      const Index mark = sorted.mark_after(i, slot[i]);
      marks[slot[i]] = static_cast<LeafMark>(mark == 0 ? 0 : round * marks_per_round + mark);
    };
    for_each(context, members, place);
    // Members of a crowd at one position get codes that differ, which keeps them out of the next.
    for_each(context, members, [=](Index i) {
      if (half_side(box[crowd[i]]) == 0) code[i] = Offset{1} << 63 | i;
    });
  }
}

template void spread_crowds(Context&, const PointsView<float>&, Buffer<std::uint64_t>, Index,
                            Index*, LeafMark*);
template void spread_crowds(Context&, const PointsView<double>&, Buffer<std::uint64_t>, Index,
                            Index*, LeafMark*);

}  // namespace kith::detail
