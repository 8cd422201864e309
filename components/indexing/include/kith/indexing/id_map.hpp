// Lookups between sparse ids and dense positions.
#pragma once

#include <limits>
#include <optional>

#include "kith/buffer/memory/view.hpp"
#include "kith/indexing/integers.hpp"

namespace kith {

/// Views two arrays, which an IdTable or the caller owns. Use it where they live.
class IdMap {
 public:
  /// The entry for an id that no object has.
  static constexpr Index absent = std::numeric_limits<Index>::max();

  constexpr IdMap() = default;
  /// `ids` is indexed by position, and has fewer than 2^32 elements. `positions` is indexed by id.
  constexpr IdMap(View<const ObjectId> ids, View<const Index> positions)
      : ids_(ids), positions_(positions) {}

  constexpr View<const ObjectId> ids() const { return ids_; }
  constexpr View<const Index> positions() const { return positions_; }
  constexpr Index count() const { return static_cast<Index>(ids_.size()); }

  /// Empty if the id is past the table or its entry is not below the count, as `absent` never is.
  KITH_INLINE constexpr std::optional<Index> position_of(Integer auto id) const {
    const auto slot = static_cast<std::size_t>(id);
    return detail::value_if(detail::lies_below(id, positions_.size()) && positions_[slot] < count(),
                            [&] { return positions_[slot]; });
  }

  /// Sets `position` and returns true if the id has one. Otherwise `position` keeps its value.
  [[nodiscard]] constexpr bool find(Integer auto id, Index& position) const {
    const std::optional<Index> found = position_of(id);
    if (found) position = *found;
    return found.has_value();
  }

  /// Empty unless the position is in [0, count). `ids()[position]` is the unchecked form.
  KITH_INLINE constexpr std::optional<ObjectId> id_at(Integer auto position) const {
    return detail::value_if(detail::lies_below(position, count()),
                            [&] { return ids_[static_cast<std::size_t>(position)]; });
  }

 private:
  View<const ObjectId> ids_;
  View<const Index> positions_;
};

}  // namespace kith
