// The ways in which a search reads the objects in a row of slots.
#pragma once

#include "kith/buffer/execution/wide_access.hpp"
#include "kith/geometry/points_view.hpp"
#include "kith/gridsearch/operators/protocol.hpp"

namespace kith {

/// A slot that holds this id is empty: it reaches no hook. All its bits are set.
template <SearchId Id>
inline constexpr Id removed_id = static_cast<Id>(-1);

/// Numbers the slots of objects whose ids are of type `Id`.
template <SearchId Id>
using SlotNumber = std::make_unsigned_t<Id>;

/// `load(slot)` gives an entry, which has an `id`.
template <class T>
concept SlotSource = Portable<T> && requires(const T& slots) {
  requires Precision<typename T::Real> && SearchId<typename T::Id>;
  { slots.size() } -> std::same_as<Offset>;
  { slots.load(0).id } -> std::convertible_to<typename T::Id>;
};

/// Slots that also know where their objects are.
template <class T>
concept PositionedSlots =
    SlotSource<T> && requires(const T& slots) { slots.position_of(slots.load(0)); };

/// Positions stored in slot order, each beside its id, so that one load fetches both.
template <Precision RealType, SearchId IdType>
struct SortedSlots {
  using Real = RealType;
  using Id = IdType;
  struct alignas(16) Entry {
    Vec3<Real> position;
    Id id;
  };

  View<const Entry> entries;

  KITH_INLINE Offset size() const { return entries.size(); }
  KITH_INLINE Entry load(SlotNumber<Id> slot) const { return load_wide(entries.data() + slot); }
  KITH_INLINE Vec3<Real> position_of(const Entry& entry) const { return entry.position; }
};

/// A slot map alone, for operators that have position hooks.
template <Precision RealType, SearchId IdType>
struct MappedSlots {
  using Real = RealType;
  using Id = IdType;
  struct Entry {
    Id id;
  };

  View<const Id> ids;

  KITH_INLINE Offset size() const { return ids.size(); }
  KITH_INLINE Entry load(SlotNumber<Id> slot) const { return {ids[slot]}; }
};

/// Slot i holds id i: the homes of an outsider search, in the caller's order.
template <Precision RealType, SearchId IdType>
struct NumberedSlots {
  using Real = RealType;
  using Id = IdType;
  struct Entry {
    Id id;
  };

  Offset count;

  KITH_INLINE Offset size() const { return count; }
  KITH_INLINE Entry load(SlotNumber<Id> slot) const { return {static_cast<Id>(slot)}; }
};

/// Slots whose ids index the caller's points.
template <SlotSource Slots>
struct WithPoints : Slots {
  PointsView<typename Slots::Real> points;

  KITH_INLINE auto position_of(const typename Slots::Entry& entry) const {
    return points[static_cast<Index>(entry.id)];
  }
};

}  // namespace kith
