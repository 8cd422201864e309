// How a device sort divides the compared bits into passes, lowest first.
#pragma once

#include <algorithm>

#include "key_order.hpp"

namespace kith::detail {

inline constexpr int digit_bits = 8;
inline constexpr Index radix = Index{1} << digit_bits;

class Passes {
 public:
  /// A pass cannot write where it reads, so a sort in place takes at least two.
  constexpr Passes(const KeyFormat& format, bool in_place)
      : begin_bit_(format.begin_bit),
        end_bit_(format.end_bit),
        count_(std::max((end_bit_ - begin_bit_ + digit_bits - 1) / digit_bits, in_place ? 2 : 1)),
        width_((end_bit_ - begin_bit_ + count_ - 1) / count_) {}

  constexpr Index count() const { return count_; }

  /// Digits are as narrow as the count allows, since fewer buckets make longer runs of writes.
  KITH_INLINE constexpr Digit digit(Index pass) const {
    const int end = end_bit_ - (count_ - 1 - static_cast<int>(pass)) * width_;
    return Digit::of_bits(end - width_ > begin_bit_ ? end - width_ : begin_bit_, end);
  }

 private:
  int begin_bit_;
  int end_bit_;
  int count_;
  int width_;
};

}  // namespace kith::detail
