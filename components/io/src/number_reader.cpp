#include "number_reader.hpp"

#include <fast_float/fast_float.h>

#include <cmath>
#include <optional>
#include <string>

namespace kith::io {
namespace {

template <Precision Real>
bool parse_plain(std::string_view field, char mark, Real& value) {
  const auto result = fast_float::from_chars_advanced(
      field.data(), field.data() + field.size(), value,
      fast_float::parse_options(fast_float::chars_format::general, mark));
  // Out of range still stores zero or infinity, and the caller judges those.
  return result.ec != std::errc::invalid_argument && result.ptr == field.data() + field.size();
}

/// Rewrites a leading plus, a typeset minus and Fortran's exponents (1.5D-3, and 1.5-103 where
/// three digits leave no room for the letter) as fast_float expects them.
std::string plain_spelling(std::string_view field) {
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  std::string plain(field);
  if (plain.starts_with(typeset_minus)) {
    plain.replace(0, typeset_minus.size(), 1, '-');
  } else if (plain.starts_with('+') && !plain.starts_with("+-")) {
    plain.erase(0, 1);
  }
  if (const std::size_t letter = plain.find_first_of("dD"); letter != std::string::npos) {
    plain[letter] = 'e';
  }
  const std::size_t sign = plain.find_last_of("+-");
  if (sign != std::string::npos && sign + 4 == plain.size() && plain.find('.') < sign &&
      is_digit(plain[sign - 1])) {
    plain.insert(sign, 1, 'e');
  }
  return plain;
}

template <Precision Real>
bool parse(std::string_view field, char mark, Real& value) {
  // "1," is a field with its delimiter attached rather than a number.
  return !field.empty() && field.back() != ',' &&
         (parse_plain(field, mark, value) || parse_plain(plain_spelling(field), mark, value));
}

}  // namespace

bool is_number(std::string_view field) {
  double value = 0;
  return parse(field, '.', value) || parse(field, ',', value);
}

template <Precision Real>
Real NumberReader::read(std::string_view field, const Place& place) {
  if (!mark_known_) {
    const std::size_t at = field.find_first_of(".,");
    mark_known_ = at != std::string_view::npos;
    mark_ = mark_known_ ? field[at] : '.';
  }
  Real value = 0;
  if (!parse(field, mark_, value) || !std::isfinite(value)) {
    refuse(field, place);
  }
  return value;
}

void NumberReader::refuse(std::string_view field, const Place& place) const {
  if (field.empty()) {
    place.fail("a value is missing");
  }
  if (double value = 0; parse(field, mark_, value)) {
    place.fail(excerpt(field), std::isfinite(value)
                                   ? " is too large for float; use --precision double"
                                   : " is not a finite number");
  }
  if (is_number(field)) {
    place.fail(excerpt(field), " differs from earlier numbers, which have a decimal ",
               mark_ == ',' ? "comma" : "point", "; use one mark and no thousands separators");
  }
  const bool grouped = field.find_first_not_of("0123456789+-.,' ") == std::string_view::npos &&
                       field.find_first_of(".,' ") != field.find_last_of(".,' ");
  place.fail(excerpt(field), " is not a number",
             grouped ? "; thousands separators are not read" : "");
}

template float NumberReader::read(std::string_view, const Place&);
template double NumberReader::read(std::string_view, const Place&);

}  // namespace kith::io
