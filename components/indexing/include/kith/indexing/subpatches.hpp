// The ids of the parts of a subdivided patch.
#pragma once

#include <optional>
#include <stdexcept>

#include "kith/buffer/execution/errors.hpp"
#include "kith/indexing/integers.hpp"

namespace kith {

/// Consecutive ids from a base, one row after another.
class Subpatches {
 public:
  /// Throws std::invalid_argument if an argument is negative, or it or an id passes 32 bits.
  constexpr Subpatches(Integer auto base, Integer auto columns, Integer auto rows)
      : base_(static_cast<ObjectId>(base)),
        columns_(static_cast<Index>(columns)),
        rows_(static_cast<Index>(rows)) {
    if (const char* const fault = fault_in(base, columns, rows))
      throw std::invalid_argument(describe("kith::Subpatches: ", fault, " (base ", +base,
                                           ", columns ", +columns, ", rows ", +rows, ")"));
  }

  /// The constructor for kernels: empty where that one throws.
  static constexpr std::optional<Subpatches> make(Integer auto base, Integer auto columns,
                                                  Integer auto rows) {
    if (fault_in(base, columns, rows) != nullptr) return std::nullopt;
    Subpatches made;
    made.base_ = static_cast<ObjectId>(base);
    made.columns_ = static_cast<Index>(columns);
    made.rows_ = static_cast<Index>(rows);
    return made;
  }

  /// No subpatches.
  constexpr Subpatches() = default;

  constexpr ObjectId base() const { return base_; }
  constexpr Index columns() const { return columns_; }
  constexpr Index rows() const { return rows_; }
  constexpr Offset count() const { return Offset{columns_} * rows_; }

  /// The column and the row must be in range.
  constexpr ObjectId operator()(Integer auto column, Integer auto row) const {
    return base_ + static_cast<Index>(row) * columns_ + static_cast<Index>(column);
  }

  /// Empty if the column or the row is out of range.
  KITH_INLINE constexpr std::optional<ObjectId> checked(Integer auto column,
                                                        Integer auto row) const {
    return detail::value_if(detail::lies_below(column, columns_) && detail::lies_below(row, rows_),
                            [&] { return (*this)(column, row); });
  }

  friend constexpr bool operator==(Subpatches, Subpatches) = default;

 private:
  /// Null if there is none.
  static constexpr const char* fault_in(Integer auto base, Integer auto columns,
                                        Integer auto rows) {
    constexpr Offset end = Offset{1} << 32;
    if (!detail::lies_below(base, end)) return "'base' must be in [0, 2^32)";
    if (!detail::lies_below(columns, end)) return "'columns' must be in [0, 2^32)";
    if (!detail::lies_below(rows, end)) return "'rows' must be in [0, 2^32)";
    if (static_cast<Offset>(columns) * static_cast<Offset>(rows) > end - static_cast<Offset>(base))
      return "the last id overflows 32 bits";
    return nullptr;
  }

  ObjectId base_ = 0;
  Index columns_ = 0;
  Index rows_ = 0;
};

}  // namespace kith
