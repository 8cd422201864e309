#include "number_reader.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace kith::io {
namespace {

constexpr std::string_view typeset_minus = "\xE2\x88\x92";
constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr std::string_view narrow_space = "\xE2\x80\xAF";

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::size_t take_digits(std::string_view& text) {
  const auto count =
      static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(count);
  return count;
}

/// The length of the number at the start of `text`, or 0.
template <Precision Real>
std::size_t parse_start(std::string_view text, char mark, Real& value) {
  const auto result = fast_float::from_chars_advanced(
      text.data(), text.data() + text.size(), value,
      fast_float::parse_options(fast_float::chars_format::general, mark));
  // Out of range still stores zero or infinity, and the caller judges those.
  return result.ec == std::errc::invalid_argument ? 0 : result.ptr - text.data();
}

/// Fortran's exponents, which start at `exponent`: 1.5D-3, and 1.5-103 where three digits leave no
/// room for the letter.
template <Precision Real>
bool parse_fortran(std::string_view field, std::size_t exponent, char mark, Real& value) {
  const std::string_view mantissa = field.substr(0, exponent);
  std::string_view power = field.substr(exponent);
  if (power.front() == 'D' || power.front() == 'd') {
    power.remove_prefix(1);
  } else if (power.size() != 4 || (power.front() != '+' && power.front() != '-') ||
             mantissa.find(mark) == std::string_view::npos || !is_digit(mantissa.back())) {
    return false;
  }
  std::array<char, 128> plain;  // NOLINT(*-member-init): filling it takes as long as the rest
  const std::size_t size = mantissa.size() + 1 + power.size();
  if (size > plain.size()) return false;
  char* const letter = std::ranges::copy(mantissa, plain.data()).out;
  *letter = 'e';
  std::ranges::copy(power, letter + 1);
  return parse_start({plain.data(), size}, mark, value) == size;
}

/// As text from a web page or a word processor has it: no-break spaces around, or a typeset minus.
std::string plain_spelling(std::string_view field) {
  take_prefix(field, no_break_space);
  if (field.ends_with(no_break_space)) field.remove_suffix(no_break_space.size());
  const bool negative = take_prefix(field, typeset_minus);
  return join(negative ? "-" : "", field);
}

template <Precision Real>
bool parse_ascii(std::string_view field, char mark, Real& value) {
  if (field.starts_with('+') && !field.starts_with("+-")) field.remove_prefix(1);
  const std::size_t length = parse_start(field, mark, value);
  // "1," is a field with its delimiter attached rather than a number.
  return length > 0 && field.back() != ',' &&
         (length == field.size() || parse_fortran(field, length, mark, value));
}

template <Precision Real>
bool parse(std::string_view field, char mark, Real& value) {
  return parse_ascii(field, mark, value) || parse_ascii(plain_spelling(field), mark, value);
}

std::string_view likely_cause(std::string_view field) {
  std::string without_blanks(field);
  std::ranges::replace(without_blanks, ' ', '\'');
  if (is_grouped_number(without_blanks)) return "; thousands separators are not read";
  if (std::ranges::any_of(field, [](unsigned char c) { return c >= 0x80; })) {
    return "; it has characters beyond ASCII";
  }
  if (field.ends_with('-') || field.ends_with(')')) return "; write a negative one as -1.5";
  if (field.find_first_not_of('*') == std::string_view::npos) {
    return "; Fortran writes that for a value too wide for its format";
  }
  return "";
}

}  // namespace

bool is_number(std::string_view field) {
  double value = 0;
  return parse(field, '.', value) || parse(field, ',', value);
}

bool is_grouped_number(std::string_view field) {
  take_prefix(field, "-");
  if (const std::size_t leading = take_digits(field); leading == 0 || leading > 3) return false;
  // A plain blank is left out: "1 234" is far more often two numbers.
  for (const std::string_view separator : {std::string_view(","), std::string_view("."),
                                           std::string_view("'"), no_break_space, narrow_space}) {
    if (!field.starts_with(separator)) continue;
    while (take_prefix(field, separator)) {
      if (take_digits(field) != 3) return false;
    }
    if (take_prefix(field, ".") || take_prefix(field, ",")) take_digits(field);
    return field.empty();
  }
  return false;
}

template <Precision Real>
Real NumberReader::read(std::string_view field, const Place& place) {
  if (!mark_known_) {
    const auto at = std::ranges::find_if(field, [](char c) { return c == '.' || c == ','; });
    mark_known_ = at != field.end();
    mark_ = mark_known_ ? *at : '.';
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
  place.fail(excerpt(field), " is not a number", likely_cause(field));
}

template float NumberReader::read(std::string_view, const Place&);
template double NumberReader::read(std::string_view, const Place&);

}  // namespace kith::io
