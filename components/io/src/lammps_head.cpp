// The layouts are those of "dump command" and "Triclinic simulation boxes" in the LAMMPS manual.

#include "lammps_head.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "fields.hpp"
#include "number_reader.hpp"

namespace kith::io {
namespace {

using BoxRows = std::array<std::array<double, 4>, 3>;

/// Removes `prefix` from the front of `words`, if it stands there.
bool take_words(Fields& words, std::initializer_list<std::string_view> prefix) {
  const auto [rest, unmatched] = std::ranges::mismatch(words, prefix);
  if (unmatched != prefix.end()) return false;
  words.erase(words.begin(), rest);
  return true;
}

void next_in_head(LineReader& lines) {
  if (!lines.next_filled()) lines.place().fail("the file ends before 'ITEM: ATOMS'");
}

std::optional<std::array<bool, 3>> parse_boundaries(const Fields& words, const Place& place) {
  if (words.empty()) return std::nullopt;
  const auto is_boundary = [](std::string_view word) {
    return word == "pp" ||
           (word.size() == 2 && word.find_first_not_of("fsm") == std::string_view::npos);
  };
  if (words.size() != 3 || !std::ranges::all_of(words, is_boundary)) {
    place.fail("BOX BOUNDS needs three boundaries, each pp or two of f, s and m, which may follow ",
               "'xy xz yz' or 'abc origin'");
  }
  return std::array{words[0] == "pp", words[1] == "pp", words[2] == "pp"};
}

BoxRows read_box_rows(LineReader& lines, std::size_t width) {
  BoxRows rows{};
  NumberReader numbers;
  Fields words;
  for (auto& row : rows) {
    next_in_head(lines);
    split_at_blanks(lines.line(), words);
    if (words.size() != width) {
      lines.place().fail("expected ", width, " numbers for this kind of box, but found ",
                         excerpt(lines.line()));
    }
    for (std::size_t i = 0; i < width; ++i) {
      row.at(i) = numbers.read<double>(words[i], lines.place());
    }
  }
  return rows;
}

/// Each row is a low bound, a high bound and a tilt. The bounds enclose the tilted cell.
void set_from_bounds(LammpsBox& box, const BoxRows& rows) {
  const double xy = rows[0][2];
  const double xz = rows[1][2];
  const double yz = rows[2][2];
  const std::array below{std::min({0.0, xy, xz, xy + xz}), std::min(0.0, yz), 0.0};
  const std::array above{std::max({0.0, xy, xz, xy + xz}), std::max(0.0, yz), 0.0};
  box.vectors = {0, 0, 0, xy, 0, 0, xz, yz, 0};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.origin.at(axis) = rows.at(axis)[0] - below.at(axis);
    const double length = (rows.at(axis)[1] - above.at(axis)) - box.origin.at(axis);
    if (length < 0 || !std::isfinite(length)) {
      box.place.fail("the box has a negative or infinite length along ",
                     std::string_view("xyz").substr(axis, 1));
    }
    box.vectors.at(4 * axis) = length;
  }
}

/// Each row is a vector and one coordinate of the origin.
void set_from_vectors(LammpsBox& box, const BoxRows& rows) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::copy_n(rows.at(axis).begin(), 3, &box.vectors.at(3 * axis));
    box.origin.at(axis) = rows.at(axis)[3];
  }
}

/// `words` follow "ITEM: BOX BOUNDS" on the current line.
LammpsBox parse_box(LineReader& lines, Fields& words) {
  const bool general = take_words(words, {"abc", "origin"});
  const bool tilted = !general && take_words(words, {"xy", "xz", "yz"});
  LammpsBox box{.periodic = parse_boundaries(words, lines.place()), .place = lines.place()};
  if (general) {
    set_from_vectors(box, read_box_rows(lines, 4));
  } else {
    set_from_bounds(box, read_box_rows(lines, tilted ? 3 : 2));
  }
  return box;
}

RowCount parse_atom_count(LineReader& lines) {
  next_in_head(lines);
  const std::optional<std::uint64_t> count = parse_count(lines.line());
  if (!count) lines.place().fail(excerpt(lines.line()), " is not a number of atoms");
  return {.rows = *count, .place = lines.place()};
}

}  // namespace

LammpsHead parse_lammps_head(LineReader& lines) {
  std::optional<RowCount> count;
  std::optional<LammpsBox> box;
  for (Fields words;; next_in_head(lines)) {
    split_at_blanks(lines.line(), words);
    if (!take_words(words, {lammps_item})) {
      lines.place().fail("expected an ITEM of a LAMMPS dump, but found ", excerpt(lines.line()));
    }
    if (!count && take_words(words, {"NUMBER", "OF", "ATOMS"})) {
      count = parse_atom_count(lines);
    } else if (!box && take_words(words, {"BOX", "BOUNDS"})) {
      box = parse_box(lines, words);
    } else if (!words.empty() && is_one_of(words[0], {"TIMESTEP", "TIME", "UNITS"})) {
      next_in_head(lines);
    } else if (count && box && take_words(words, {"ATOMS"})) {
      return {.count = *count,
              .box = *box,
              .names = {words.begin(), words.end()},
              .names_place = lines.place()};
    } else {
      lines.place().fail("cannot read ", excerpt(lines.line()), " here: a LAMMPS dump of style ",
                         "atom or custom has NUMBER OF ATOMS, BOX BOUNDS and then ATOMS");
    }
  }
}

}  // namespace kith::io
