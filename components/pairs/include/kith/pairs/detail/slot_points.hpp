// A copy of the points in search order, laid out as the context's lanes load fastest.
#pragma once

#include "kith/buffer/execution/opaque.hpp"
#include "kith/buffer/execution/wide_access.hpp"
#include "kith/buffer/memory/buffer.hpp"
#include "kith/geometry/points_view.hpp"
#include "kith/pairs/distance.hpp"

namespace kith::detail {

/// A point and the caller's number for it.
template <Precision Real>
struct alignas(4 * sizeof(Real)) SlotPoint {
  Vec3<Real> position;
  std::conditional_t<sizeof(Real) == 4, Index, Offset> id;  // as wide as Real: no padding
};

/// What a kernel is compiled to handle. The general mode can stand in for any.
enum class SearchMode {
  open,      // one cutoff
  periodic,  // one cutoff, and images
  general,   // any rule
  radii,     // for part of a general search: ids and radii alone decide
};

/// A point in its slot.
template <Precision Real>
struct Slotted {
  Index slot;
  Index id;
  Vec3<Real> position;
};

/// Lanes load this far past the last slot, and mask what they get.
inline constexpr Index slot_padding = 64;

template <LanesType Lanes>
struct Candidates {
  std::size_t slots;  // as `Lanes::sweep` handed them out
  LanePoints<Lanes> positions;
  typename Lanes::Indices ids;
};

inline bool uses_planes(const Context& context) {
  return context.is_host() && context.simd() != Simd::none;
}

/// Where some slots were filled, which fixes their layout.
class SlotHome {
 public:
  explicit SlotHome(const Context& context)
      : device_(context.device()), in_planes_(uses_planes(context)) {}

  /// Throws std::invalid_argument unless the context can read them.
  void check(const Context& context) const {
    if (context.device() != device_ || uses_planes(context) != in_planes_)
      throw std::invalid_argument(describe("kith: the grid or tree was built on '", device_.name(),
                                           "' by a context with another device or SIMD setting"));
  }

 private:
  Device device_;
  bool in_planes_;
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
    if (has_records()) {
      store_wide(memory_ + slot, {position, id});
      return;
    }
    for (int axis = 0; axis < 3; ++axis) coordinates(axis)[slot] = position[axis];
    ids()[slot] = id;
  }

  KITH_INLINE SlotPoint<Real> operator[](std::size_t slot) const {
    if constexpr (in_gpu_pass) return load_wide(memory_ + slot);
    // One path for both layouts, so that a CPU keeps the coordinates in its vector registers.
    const Real* const x = coordinates(0) + (has_records() ? 4 * slot : slot);
    const std::size_t apart = has_records() ? 1 : plane_;
    Index id = 0;
    const auto* const ids = reinterpret_cast<const std::byte*>(coordinates(0) + 3 * apart);
    __builtin_memcpy(&id, ids + slot * (has_records() ? sizeof(SlotPoint<Real>) : sizeof id),
                     sizeof id);
    return {{x[0], x[apart], x[2 * apart]}, id};
  }

  /// The positions, in the order of their slots.
  PointsView<Real> positions(int dimensions, Device location) const {
    const Real* const first = coordinates(0);
    const std::size_t apart = has_records() ? 1 : plane_;
    return {{first, first + apart, first + 2 * apart},
            has_records() ? 4U : 1U,
            size_,
            dimensions,
            location};
  }

  /// A slot, in the layout that these lanes are known to have.
  template <LanesType Lanes>
  KITH_INLINE SlotPoint<Real> at(std::size_t slot) const {
    if constexpr (Lanes::is_simd)
      return from_planes(slot);
    else
      return load_wide(memory_ + slot);
  }

  /// A slot in records that no thread of this launch writes.
  KITH_INLINE SlotPoint<Real> unchanging(std::size_t slot) const {
    return load_unchanging(memory_ + slot);
  }

  /// Each lane's point in each part of a step that `Lanes::sweep_in_steps` handed out.
  template <LanesType Lanes>
  KITH_INLINE std::array<Candidates<Lanes>, Lanes::depth> load(std::size_t slots) const {
    if constexpr (Lanes::is_simd) {
      // Later homes need the slots that follow, in more streams than the hardware will track.
      for (int axis = 0; axis < 3; ++axis) Lanes::prefetch(coordinates(axis) + slots + slots_ahead);
      Lanes::prefetch(ids() + slots + slots_ahead);
      return {{{slots,
                {Lanes::load(coordinates(0), slots), Lanes::load(coordinates(1), slots),
                 Lanes::load(coordinates(2), slots)},
                Lanes::load_indices(ids(), slots)}}};
    } else {
      const SlotPoint<Real>* const records = opaque(memory_ + slots);
      std::array<Candidates<Lanes>, Lanes::depth> step;
      KITH_UNROLL
      for (Index part = 0; part < Lanes::depth; ++part) {
        const SlotPoint<Real> point = load_wide(records + part * Lanes::size);
        step[part] = {slots + part * Lanes::size, LanePoints<Lanes>::splat(point.position),
                      static_cast<Index>(point.id)};
      }
      return step;
    }
  }

 private:
  static constexpr Index slots_ahead = 64;

  KITH_INLINE bool has_records() const { return in_gpu_pass || plane_ == 0; }
  KITH_INLINE SlotPoint<Real> from_planes(std::size_t slot) const {
    return {{coordinates(0)[slot], coordinates(1)[slot], coordinates(2)[slot]}, ids()[slot]};
  }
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
      : memory_(context, size + slot_padding),
        view_(memory_.data(), size, uses_planes(context) ? size + slot_padding : 0) {}

  SlotPointsView<Real> view() const { return view_; }

 private:
  Buffer<SlotPoint<Real>> memory_;
  SlotPointsView<Real> view_;
};

}  // namespace kith::detail
