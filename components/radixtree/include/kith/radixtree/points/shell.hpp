// Lists the steps of a lattice from the inside out.
#pragma once

#include <algorithm>

#include "kith/pairs/periodic_cell.hpp"

namespace kith::detail {

/// The steps within `extent` whose largest part has the size `number`. Going from `first` by
/// `after` meets them all, and about as many that it does not hold.
struct Shell {
  int number = 0;
  Shift extent = {};

  KITH_INLINE Shift first() const { return {-extent[0], -extent[1], -extent[2]}; }
  KITH_INLINE bool goes_on_at(const Shift& step) const { return step[0] <= extent[0]; }
  KITH_INLINE bool holds(const Shift& step) const {
    return is_outermost(step[0]) || is_outermost(step[1]) || is_outermost(step[2]);
  }

  /// An odometer. A part jumps from end to end unless another part is, or can be, outermost.
  KITH_INLINE Shift after(const Shift& step) const {
    const bool outer_first = is_outermost(step[0]);
    if (step[2] < extent[2])
      return {step[0], step[1], outer_first || is_outermost(step[1]) ? step[2] + 1 : extent[2]};
    if (step[1] < extent[1])
      return {step[0], outer_first || extent[2] == number ? step[1] + 1 : extent[1], -extent[2]};
    const bool jumps = step[0] < extent[0] && extent[1] < number && extent[2] < number;
    return {jumps ? extent[0] : step[0] + 1, -extent[1], -extent[2]};
  }

 private:
  KITH_INLINE bool is_outermost(int part) const { return part == number || part == -number; }
};

}  // namespace kith::detail
