// What a search asks of a caller's operator, and what it does in place of a hook that is left out.
//
// Each thread works on its own copy of the operator, so hooks may change its members. One copy may
// serve several homes, one after another.
#pragma once

#include "kith/buffer/execution/targets.hpp"
#include "kith/geometry/box.hpp"

namespace kith {

/// The id of an object in a search: an integer of 32 or 64 bits.
template <class T>
concept SearchId = std::integral<T> && (sizeof(T) == 4 || sizeof(T) == 8);

enum class SearchKind {
  outsider,      // each pair of a home from a separate set and a near object
  half,          // each unordered pair of near objects
  full,          // each ordered pair of near objects, between `begin` and `end`
  full_forward,  // each unordered pair of near objects, between `begin` and `end`
};

/// Whether the search calls `begin` and `end`, and leaves the distance test to the filter.
constexpr bool is_full(SearchKind kind) {
  return kind == SearchKind::full || kind == SearchKind::full_forward;
}

/// Whether the search scans only the home cell and the cells after it.
constexpr bool is_forward(SearchKind kind) {
  return kind == SearchKind::half || kind == SearchKind::full_forward;
}

/// Refuses the home itself, and the second sighting of a pair that the search wants once.
template <SearchKind kind, SearchId Id>
constexpr bool standard_filter(Id home, Id near, bool other_cell) {
  if (kind == SearchKind::outsider) return true;
  return is_forward(kind) ? other_cell || home < near : home != near;
}

template <class Op>
concept HasHomeCount = requires(const Op& op) {
  { op.home_count() } -> std::integral;
};

template <class Op>
concept HasNearCount = requires(const Op& op) {
  { op.near_count() } -> std::integral;
};

template <class Op, class Id>
concept HasBegin = requires(Op& op, Id home) { op.begin(home); };

template <class Op, class Id>
concept HasEnd = requires(Op& op, Id home) { op.end(home); };

template <class Op, class Id>
concept HasFilter = requires(Op& op, Id id, bool other_cell) {
  { op.filter(id, id, other_cell) } -> std::convertible_to<bool>;
};

template <class Op, class Id, class Real>
concept HasHomePosition = requires(Op& op, Id home) {
  { op.home_position(home) } -> std::convertible_to<Vec3<Real>>;
};

template <class Op, class Id, class Real>
concept HasNearPosition = requires(Op& op, Id near) {
  { op.near_position(near) } -> std::convertible_to<Vec3<Real>>;
};

/// A member with a hook's name fits that hook. Otherwise the default would silently replace it.
template <class Op, class Id, class Real>
concept HooksFit = (HasHomeCount<Op> || !requires { &Op::home_count; }) &&
                   (HasNearCount<Op> || !requires { &Op::near_count; }) &&
                   (HasBegin<Op, Id> || !requires { &Op::begin; }) &&
                   (HasEnd<Op, Id> || !requires { &Op::end; }) &&
                   (HasFilter<Op, Id> || !requires { &Op::filter; }) &&
                   (HasHomePosition<Op, Id, Real> || !requires { &Op::home_position; }) &&
                   (HasNearPosition<Op, Id, Real> || !requires { &Op::near_position; });

/// Has `operate(home, near)`, and any of the other hooks.
template <class Op, class Id, class Real>
concept SearchOperator = Portable<Op> && SearchId<Id> && Precision<Real> &&
                         requires(Op& op, Id id) { op.operate(id, id); } && HooksFit<Op, Id, Real>;

/// An operator that sees only pairs in range, so a search is free in how it finds them.
template <class Op, class Id, class Real>
concept PairsOnlyOperator = SearchOperator<Op, Id, Real> && !HasFilter<Op, Id> &&
                            !HasHomePosition<Op, Id, Real> && !HasNearPosition<Op, Id, Real>;

/// Each of these calls the operator's hook if it has one, and the default if not.
namespace hooks {

template <Portable Op, SearchId Id>
KITH_INLINE void begin(Op& op, Id home) {
  if constexpr (HasBegin<Op, Id>) op.begin(home);
}

template <Portable Op, SearchId Id>
KITH_INLINE void end(Op& op, Id home) {
  if constexpr (HasEnd<Op, Id>) op.end(home);
}

template <SearchKind kind, Portable Op, SearchId Id>
KITH_INLINE bool filter(Op& op, Id home, Id near, bool other_cell) {
  if constexpr (HasFilter<Op, Id>)
    return op.filter(home, near, other_cell);
  else
    return standard_filter<kind>(home, near, other_cell);
}

}  // namespace hooks
}  // namespace kith
