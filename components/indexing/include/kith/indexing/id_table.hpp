// Builds and owns the arrays behind an IdMap.
#pragma once

#include "kith/buffer/memory/buffer.hpp"
#include "kith/indexing/id_map.hpp"

namespace kith {

/// A copy of a list of ids, and a table with an entry for every id up to the largest of them.
class KITH_API IdTable {
 public:
  /// `ids` are in position order and may live anywhere; the table is built in the context's memory.
  /// Throws std::invalid_argument if an id occurs twice, and OutOfMemory.
  IdTable(Context& context, View<const ObjectId> ids);

  template <Viewable Ids>
    requires std::same_as<ElementOf<Ids>, ObjectId>
  IdTable(Context& context, const Ids& ids)
      : IdTable(context, static_cast<View<const ObjectId>>(view_of(ids))) {}

  IdMap view() const { return {ids_.view(), positions_.view()}; }

 private:
  Buffer<ObjectId> ids_;
  Buffer<Index> positions_;
};

}  // namespace kith
