// Numbers as people and programs spell them.
#pragma once

#include <string_view>

#include "kith/io/point_cloud.hpp"
#include "place.hpp"

namespace kith::io {

/// Whether `field` spells a number with either decimal mark. NaN and infinity count.
bool is_number(std::string_view field);

/// Whether `field` is a number with thousands separators, such as 1,234.5 or 1 234,5.
bool is_grouped_number(std::string_view field);

/// Converts the fields of one file. The first decimal mark that it meets, point or comma, holds for
/// the rest, so that a thousands separator is never taken for one.
class NumberReader {
 public:
  /// The correctly rounded value. Throws FileError unless the whole field is one finite number.
  template <Precision Real>
  Real read(std::string_view field, const Place& place);

  [[nodiscard]] bool met_decimal_comma() const { return mark_ == ','; }

 private:
  [[noreturn]] void refuse(std::string_view field, const Place& place) const;

  char mark_ = '.';
  bool mark_known_ = false;
};

}  // namespace kith::io
