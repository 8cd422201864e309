#include "columns.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "kith/buffer/execution/device_memory.hpp"

namespace kith::io {
namespace {

std::string plain_name(std::string_view name) {
  return lower_case(trimmed(without_brackets(name)));
}

std::vector<std::size_t> columns_called(std::string_view name, std::span<const std::string> names) {
  std::vector<std::size_t> exact;
  std::vector<std::size_t> alike;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (names[column] == name) {
      exact.push_back(column);
    } else if (plain_name(names[column]) == plain_name(name)) {
      alike.push_back(column);
    }
  }
  return exact.empty() ? alike : exact;
}

std::size_t requested_column(std::string_view request, std::span<const std::string> names,
                             std::size_t width, const Place& place) {
  if (const auto number = parse_count(request)) {
    if (*number == 0 || *number > width) {
      place.fail("--columns asks for column ", *number, ", but they run from 1 to ", width);
    }
    return *number - 1;
  }
  const std::vector<std::size_t> found = columns_called(request, names);
  if (found.size() != 1) {
    place.fail("--columns asks for ", excerpt(request), ", but ",
               found.empty() ? "no" : "more than one",
               " column has that name; columns can also be given by number, from 1");
  }
  return found.front();
}

bool may_mean_z(std::string_view name) {
  const std::string plain = plain_name(name);
  return plain.starts_with("z ") ||
         is_one_of(plain, {"height", "elevation", "elev", "altitude", "alt", "depth"});
}

}  // namespace

std::string without_brackets(std::string_view text) {
  std::string kept;
  while (true) {
    const std::size_t opening = text.find_first_of("([");
    const std::size_t closing = text.find_first_of(")]", opening);
    if (closing == std::string_view::npos) {
      return kept.append(text);
    }
    kept.append(text.substr(0, opening));
    text.remove_prefix(closing + 1);
  }
}

bool is_length_unit(std::string_view word) {
  return is_one_of(word,
                   {"km",     "m",      "cm",   "mm",       "um",     "\xC2\xB5m", "nm",
                    "ft",     "in",     "px",   "angstrom", "pc",     "kpc",       "mpc",
                    "metres", "meters", "feet", "inches",   "pixels", "microns",   "angstroms"});
}

std::optional<std::size_t> axis_named(std::string_view name) {
  const std::string plain = plain_name(name);
  std::vector<std::string_view> words = split_words(plain, " \t_-.:/'");
  const std::size_t position_words = std::erase_if(words, [](std::string_view word) {
    return is_one_of(word, {"pos", "position", "point", "points", "coord", "coords", "coordinate",
                            "coordinates", "center", "centre"});
  });
  std::erase_if(words, is_length_unit);
  if (words.size() != 1 || words.front().size() != 1) {
    return std::nullopt;
  }
  const std::size_t at =
      std::string_view(position_words > 0 ? "xyz012" : "xyz").find(words.front().front());
  return at == std::string_view::npos ? std::nullopt : std::optional(at % 3);
}

std::vector<std::size_t> named_axes(std::span<const std::string> names, const Place& place) {
  std::array<std::vector<std::size_t>, 3> candidates;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (const auto axis = axis_named(names[column])) {
      candidates.at(*axis).push_back(column);
    }
  }
  std::vector<std::size_t> axes;
  if (candidates[0].empty() || candidates[1].empty()) {
    return axes;
  }
  for (const std::vector<std::size_t>& found : candidates) {
    if (found.size() > 1) {
      place.fail("the columns are ambiguous: ", excerpt(names[found[0]]), " and ",
                 excerpt(names[found[1]]), " name the same axis; choose with --columns");
    }
    axes.insert(axes.end(), found.begin(), found.end());
  }
  for (const std::string& name : names) {
    if (axes.size() == 2 && may_mean_z(name)) {
      place.fail("the columns are ambiguous: ", excerpt(name),
                 " may or may not be z; choose two or three with --columns");
    }
  }
  return axes;
}

std::vector<std::size_t> requested_columns(const ReadOptions& options,
                                           std::span<const std::string> names, std::size_t width,
                                           const Place& place) {
  if (options.columns.size() < 2 || options.columns.size() > (options.radii ? 4U : 3U)) {
    place.fail("--columns takes two or three coordinates, not ", options.columns.size());
  }
  std::vector<std::size_t> chosen;
  for (const std::string& request : options.columns) {
    const std::size_t column = requested_column(trimmed(request), names, width, place);
    if (std::ranges::find(chosen, column) != chosen.end()) {
      place.fail("--columns asks for column ", column + 1, " twice");
    }
    chosen.push_back(column);
  }
  return chosen;
}

Columns with_radius(std::vector<std::size_t> chosen, const ReadOptions& options,
                    std::span<const std::string> names, const Place& place) {
  Columns columns{.axes = std::move(chosen), .radius = std::nullopt};
  if (columns.axes.size() == 4) {
    columns.radius = columns.axes.back();
    columns.axes.pop_back();
  } else if (options.radii) {
    std::vector<std::size_t> found = columns_called("radius", names);
    if (found.empty()) found = columns_called("diameter", names);
    if (found.size() != 1) {
      place.fail(
          "radii need one column called 'radius' or 'diameter', or a fourth entry in --columns");
    }
    if (std::ranges::find(columns.axes, found.front()) != columns.axes.end()) {
      place.fail("the column ", excerpt(names[found.front()]),
                 " cannot be a coordinate too; name only those in --columns");
    }
    columns.radius = found.front();
  }
  columns.diameter = columns.radius && *columns.radius < names.size() &&
                     plain_name(names[*columns.radius]) == "diameter";
  return columns;
}

std::uint64_t fitting_in_memory(std::uint64_t count, std::size_t bytes_each) {
  constexpr std::size_t not_worth_asking = std::size_t{1} << 24U;
  if (count < not_worth_asking / bytes_each) return count;
  return std::min<std::uint64_t>(count,
                                 detail::free_bytes({.device = Device::host()}) / bytes_each);
}

}  // namespace kith::io
