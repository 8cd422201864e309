// A copy of the points in search order, laid out as the context's lanes load fastest.
#pragma once

#include "kith/buffer/execution/wide_access.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "kith/pairs/distance.hpp"

namespace kith::detail {

/// A point and the caller's number for it.
template <Precision Real>
struct alignas(4 * sizeof(Real)) SlotPoint {
  Vec3<Real> position;
  std::conditional_t<sizeof(Real) == 4, Index, Offset> id;  // as wide as Real: no padding
};

template <LanesType Lanes>
struct Candidates {
  LanePoints<Lanes> positions;
  typename Lanes::Indices ids;
};

/// Threads load whole records. SIMD registers load from one plane per field.
template <Precision Real>
class SlotPointsView {
 public:
  /// `plane` is the length of a plane, or 0 for records.
  SlotPointsView(SlotPoint<Real>* memory, Index size, Index plane)
      : memory_(memory), size_(size), plane_(plane) {}

  KITH_INLINE Index size() const { return size_; }

  KITH_INLINE void store(Index slot, const Vec3<Real>& position, Index id) const {
    if (plane_ == 0) return store_wide(memory_ + slot, {position, id});
    for (int axis = 0; axis < 3; ++axis) coordinates(axis)[slot] = position[axis];
    ids()[slot] = id;
  }

  /// One point, for all lanes alike.
  template <LanesType Lanes>
  KITH_INLINE SlotPoint<Real> at(std::size_t slot) const {
    if constexpr (Lanes::is_simd)
      return {{coordinates(0)[slot], coordinates(1)[slot], coordinates(2)[slot]}, ids()[slot]};
    else
      return load_wide(memory_ + slot);
  }

  /// Each lane's point of the slots that `Lanes::sweep` handed out.
  template <LanesType Lanes>
  KITH_INLINE Candidates<Lanes> load(std::size_t slots) const {
    if constexpr (Lanes::is_simd) {
      // Later homes need the slots that follow, in more streams than the hardware will track.
      for (int axis = 0; axis < 3; ++axis) Lanes::prefetch(coordinates(axis) + slots + slots_ahead);
      Lanes::prefetch(ids() + slots + slots_ahead);
      return {{Lanes::load(coordinates(0), slots), Lanes::load(coordinates(1), slots),
               Lanes::load(coordinates(2), slots)},
              Lanes::load_indices(ids(), slots)};
    } else {
      const SlotPoint<Real> point = at<Lanes>(slots);
      return {LanePoints<Lanes>::splat(point.position), static_cast<Index>(point.id)};
    }
  }

 private:
  static constexpr Index slots_ahead = 64;

  KITH_INLINE Real* coordinates(int axis) const {
    return reinterpret_cast<Real*>(memory_) + std::size_t{plane_} * axis;
  }
  KITH_INLINE Index* ids() const { return reinterpret_cast<Index*>(coordinates(3)); }

  SlotPoint<Real>* memory_;
  Index size_;
  Index plane_;
};

template <Precision Real>
class SlotPoints {
 public:
  SlotPoints(const Context& context, Index size)
      : memory_(context, size + padding),
        view_(memory_.data(), size,
              context.is_host() && context.simd() != Simd::none ? size + padding : 0) {}

  SlotPointsView<Real> view() const { return view_; }

 private:
  static constexpr Index padding = 64;  // lanes load past the last slot, and mask what they get

  Buffer<SlotPoint<Real>> memory_;
  SlotPointsView<Real> view_;
};

}  // namespace kith::detail
