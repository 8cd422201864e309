// On the host, the library tests a piece of a row before a caller's code sees any of it. Its loops
// use SIMD whatever flags the caller's file has, and no branch depends on what is in range.
#pragma once

#include "kith/neighbours/steps/detail/step_pairs.hpp"

namespace kith::detail {

template <Precision Real>
class KITH_API TestedEntries {
 public:
  static constexpr Index capacity = 128;

  /// Tests up to `capacity` entries of row i.
  void test(const Context& context, const StepPairs<Real>& pairs, Index i, Offset first,
            Index count);

  Index hits() const { return hits_; }
  /// Counted from `first`: the entries that are in range, in order, and those that are not.
  Index hit(Index n) const { return hit_places_[n]; }
  Index miss(Index n) const { return miss_places_[n]; }

  KITH_INLINE Pair<Real> pair(Index i, Index j, Index place) const {
    return {i, j, any_shifted_ ? read(shifts_, place) : Shift{}, read(separations_, place),
            squares_[place]};
  }

 private:
  template <Coordinate T>
  using Planes = std::array<std::array<T, capacity>, 3>;

  template <Coordinate T>
  static KITH_INLINE Vec3<T> read(const Planes<T>& planes, std::size_t place) {
    return {planes[0][place], planes[1][place], planes[2][place]};
  }
  template <Coordinate T>
  static KITH_INLINE void write(Planes<T>& planes, std::size_t place, const Vec3<T>& value) {
    planes[0][place] = value[0];
    planes[1][place] = value[1];
    planes[2][place] = value[2];
  }

  KITH_INLINE void load(const StepPairs<Real>& pairs, Index i, Offset first, Index count);
  KITH_INLINE void add_shifts(const StepPairs<Real>& pairs, Index i, Offset first, Index count);
  KITH_INLINE void choose(const StepPairs<Real>& pairs, Index i, Index count);

  alignas(64) Planes<Real> separations_;
  Planes<std::int32_t> shifts_;
  std::array<Real, capacity> squares_;
  /// The neighbours' ranges, and then the squared cutoffs.
  std::array<Real, capacity> limits_;
  std::array<std::uint8_t, capacity> hit_places_;
  std::array<std::uint8_t, capacity> miss_places_;
  Index hits_;
  bool any_shifted_;
};

extern template class TestedEntries<float>;
extern template class TestedEntries<double>;

}  // namespace kith::detail
