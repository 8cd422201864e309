// Keeps the nearest points of one query in a heap, in memory that it is given.
#pragma once

#include <span>

#include "kith/radixtree/points/packet.hpp"

namespace kith {

template <Precision Real>
struct Neighbour {
  Real squared_distance;
  Index index;
  Shift shift;
  Index slot;  // where the tree keeps the point
};

/// In place of an index: no point.
inline constexpr Index no_point = most_points + 1;

namespace detail {

template <Precision Real>
KITH_INLINE Shift shift_in(const Sighting<OneLane<Real>>& seen) {
  return {static_cast<std::int32_t>(seen.shift.x), static_cast<std::int32_t>(seen.shift.y),
          static_cast<std::int32_t>(seen.shift.z)};
}

/// The most steps round a periodic cell that a search for `k` neighbours may take. Only a query far
/// out along an open direction needs more.
constexpr Offset most_steps_for(Offset k) { return (Offset{1} << 20) + 64 * k; }

template <Precision Real>
class NearestHeap {
 public:
  /// `room` is not empty. `except` is not a neighbour, though its images are.
  KITH_INLINE NearestHeap(const IdSpan* ids, std::span<Neighbour<Real>> room, Real squared_limit,
                          Index except)
      : ids_(ids), room_(room), bound_(squared_limit), except_(except) {}

  KITH_INLINE Real bound() const { return bound_; }

  KITH_INLINE bool wants(Real squared_gap, const FittedNode<Real>& node) const {
    if (squared_gap != bound_) return squared_gap < bound_;
    return size_ < room_.size() || ids_[node.id].lowest <= room_[0].index;
  }

  KITH_INLINE void offer(Index slot, Index id, const Sighting<OneLane<Real>>& seen, bool) {
    if (!(seen.squared_distance <= bound_)) return;
    const Neighbour<Real> found{seen.squared_distance, id, shift_in(seen), slot};
    if (id == except_ && is_zero(found.shift)) return;
    if (size_ < room_.size())
      rise(size_++, found);
    else if (precedes(found, room_[0]))
      sink(size_, found);
    if (size_ == room_.size()) bound_ = room_[0].squared_distance;
  }

  /// Ends the search, and returns the neighbours from the nearest on.
  KITH_INLINE std::span<Neighbour<Real>> sorted() {
    for (std::size_t size = size_; size > 1; --size) {
      const Neighbour<Real> last = room_[size - 1];
      room_[size - 1] = room_[0];
      sink(size - 1, last);
    }
    return room_.first(size_);
  }

 private:
  static KITH_INLINE bool precedes(const Neighbour<Real>& a, const Neighbour<Real>& b) {
    if (a.squared_distance != b.squared_distance) [[likely]]
      return a.squared_distance < b.squared_distance;
    if (a.index != b.index) return a.index < b.index;
    if (a.shift[0] != b.shift[0]) return a.shift[0] < b.shift[0];
    return a.shift[1] != b.shift[1] ? a.shift[1] < b.shift[1] : a.shift[2] < b.shift[2];
  }

  KITH_INLINE void rise(std::size_t hole, const Neighbour<Real>& value) {
    for (; hole > 0 && precedes(room_[(hole - 1) / 2], value); hole = (hole - 1) / 2)
      room_[hole] = room_[(hole - 1) / 2];
    room_[hole] = value;
  }

  /// Replaces the top of the heap's first `size` elements.
  KITH_INLINE void sink(std::size_t size, const Neighbour<Real>& value) {
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size; child = 2 * hole + 1) {
      child += child + 1 < size && precedes(room_[child], room_[child + 1]) ? 1 : 0;
      if (!precedes(value, room_[child])) break;
      room_[hole] = room_[child];
      hole = child;
    }
    room_[hole] = value;
  }

  const IdSpan* ids_;
  std::span<Neighbour<Real>> room_;
  std::size_t size_ = 0;
  Real bound_;
  Index except_;
};

}  // namespace detail
}  // namespace kith
