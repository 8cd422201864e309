#include "lammps_columns.hpp"

#include <algorithm>
#include <utility>

namespace kith::io {
namespace {

/// The name of a position is its axis, then s if it is scaled, then u if it is unwrapped.
std::optional<std::size_t> axis_of(std::string_view name) {
  const std::size_t axis = std::string_view("xyz").find(name.front());
  if (axis == std::string_view::npos || !is_one_of(name.substr(1), {"", "u", "s", "su"})) {
    return std::nullopt;
  }
  return axis;
}

bool is_scaled(std::string_view name) { return axis_of(name) && name.substr(1).starts_with('s'); }

std::optional<std::size_t> column_named(const LammpsHead& head, const std::string& name) {
  const auto found = std::ranges::find(head.names, name);
  if (found == head.names.end()) return std::nullopt;
  return found - head.names.begin();
}

/// Unscaled before scaled, and wrapped before unwrapped, since each keeps more of its digits.
std::vector<std::size_t> default_axes(const LammpsHead& head) {
  const bool has_z =
      std::ranges::any_of(head.names, [](const std::string& name) { return axis_of(name) == 2U; });
  const std::string_view letters = has_z ? "xyz" : "xy";
  for (const std::string_view scaling : {"", "s"}) {
    std::vector<std::size_t> axes;
    for (const char letter : letters) {
      const std::string name = letter + std::string(scaling);
      const std::optional<std::size_t> wrapped = column_named(head, name);
      if (const auto column = wrapped ? wrapped : column_named(head, name + 'u')) {
        axes.push_back(*column);
      }
    }
    if (axes.size() == letters.size()) return axes;
  }
  head.names_place.fail("the atoms have no columns x y z, xu yu zu, xs ys zs or xsu ysu zsu; ",
                        "choose the coordinates with --columns");
}

}  // namespace

LammpsColumns choose_lammps_columns(const LammpsHead& head, const ReadOptions& options) {
  const Place& place = head.names_place;
  if (head.names.empty()) {
    place.fail("the columns have no names; add them, as in 'ITEM: ATOMS id type xs ys zs'");
  }
  std::vector<std::size_t> chosen =
      options.columns.empty() ? default_axes(head)
                              : requested_columns(options, head.names, head.names.size(), place);
  LammpsColumns columns{.point = with_radius(std::move(chosen), options, head.names, place),
                        .id = column_named(head, "id")};

  const std::vector<std::size_t>& axes = columns.point.axes;
  std::size_t scaled = 0;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const std::string& name = head.names[axes[axis]];
    scaled += is_scaled(name) ? 1 : 0;
    columns.follows_box = columns.follows_box && axis_of(name).value_or(axis) == axis;
  }
  columns.scaled = scaled > 0;
  if (columns.scaled && (scaled != axes.size() || !columns.follows_box)) {
    place.fail("--columns must take scaled coordinates together and in the order xs,ys,zs");
  }
  if (columns.scaled && axes.size() == 2 &&
      (head.box.vectors[6] != 0 || head.box.vectors[7] != 0)) {
    place.fail("xs and ys do not give a position without zs, since the third vector is tilted");
  }
  return columns;
}

}  // namespace kith::io
