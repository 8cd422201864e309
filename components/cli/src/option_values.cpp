#include "option_values.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <concepts>
#include <optional>
#include <stdexcept>
#include <string_view>

namespace kith::cli {
namespace {

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  for (std::size_t first = 0; first < text.size();) {
    const std::size_t last = std::min(text.find_first_of(separators, first), text.size());
    if (last > first) words.emplace_back(text.substr(first, last - first));
    first = last + 1;
  }
  return words;
}

template <std::integral Integer>
std::optional<Integer> to_integer(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole ? std::optional(value) : std::nullopt;
}

double parse_finite(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    throw std::invalid_argument("expected a finite number, such as 0.25 or 1e-3");
  }
  return value;
}

}  // namespace

std::filesystem::path parse_path(const std::string& text) {
  if (text.empty()) throw std::invalid_argument("expected the name of a file");
  return text;
}

std::size_t parse_whole_number(const std::string& text) {
  if (const auto number = to_integer<std::size_t>(text)) return *number;
  throw std::invalid_argument("expected a whole number, 0 or more");
}

std::size_t parse_positive_number(const std::string& text) {
  if (const auto number = to_integer<std::size_t>(text); number > 0U) return *number;
  throw std::invalid_argument("expected a whole number, 1 or more");
}

Index parse_point_count(const std::string& text) {
  const auto number = to_integer<Index>(text);
  if (number > 0U && number <= most_points) return *number;
  throw std::invalid_argument("expected a whole number from 1 to " + std::to_string(most_points));
}

double parse_distance(const std::string& text) {
  const double distance = parse_finite(text);
  if (distance < 0) throw std::invalid_argument("a distance cannot be negative");
  return distance;
}

std::array<double, 9> parse_cell(const std::string& text) {
  const std::vector<std::string> words = split(text, ", \t\n");
  const bool lengths = words.size() == 2 || words.size() == 3;
  if (!lengths && words.size() != 4 && words.size() != 9) {
    throw std::invalid_argument("expected 3 lengths or 9 numbers, or in two dimensions 2 or 4");
  }
  const std::size_t width = words.size() == 4 ? 2 : 3;
  std::array<double, 9> cell{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (lengths) {
      cell.at(4 * i) = parse_distance(words[i]);  // the diagonal
    } else {
      cell.at((3 * (i / width)) + (i % width)) = parse_finite(words[i]);
    }
  }
  return cell;
}

std::array<bool, 3> parse_periodic_axes(const std::string& text) {
  std::string flags = text;
  std::erase_if(flags, [](char c) { return c == ' ' || c == ','; });
  if (flags.size() < 2 || flags.size() > 3 ||
      flags.find_first_not_of("TFtf") != std::string::npos) {
    throw std::invalid_argument("expected T or F for each axis, as in TTF");
  }
  std::array<bool, 3> periodic{};
  std::ranges::transform(flags, periodic.begin(), [](char c) { return c == 'T' || c == 't'; });
  return periodic;
}

std::vector<std::string> parse_columns(const std::string& text) {
  std::vector<std::string> columns = split(text, ",");
  if (columns.size() < 2 || columns.size() > 4) {
    throw std::invalid_argument(
        "expected two or three coordinates, as in 1,2,3 or x,y, or three and a radius");
  }
  return columns;
}

RadiusRule parse_radius_rule(const std::string& text) {
  if (text == "gather") return RadiusRule::gather;
  if (text == "max") return RadiusRule::max;
  if (text == "sum") return RadiusRule::sum;
  throw std::invalid_argument("expected gather, max or sum");
}

io::RealType parse_precision(const std::string& text) {
  if (text == "float") return io::RealType::float32;
  if (text == "double") return io::RealType::float64;
  throw std::invalid_argument("expected float or double");
}

Device parse_device(const std::string& text) {
  if (text == "host") return Device::host();
  if (const auto id = to_integer<int>(text); id >= 0) return Device::number(*id);
  throw std::invalid_argument("expected host, or a number that the command 'devices' lists");
}

Method parse_method(const std::string& text) {
  if (text == "auto") return Method::automatic;
  if (text == "grid") return Method::grid;
  if (text == "tree") return Method::tree;
  throw std::invalid_argument("expected auto, grid or tree");
}

}  // namespace kith::cli
