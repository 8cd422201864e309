#include "format.hpp"

#include <array>
#include <filesystem>

#include "fields.hpp"
#include "lammps_head.hpp"
#include "line_reader.hpp"
#include "npy_header.hpp"
#include "number_reader.hpp"
#include "table_shape.hpp"

namespace kith::io {
namespace {

constexpr std::string_view formats_read =
    "kith reads text tables, .npy, XYZ, LAMMPS text dumps and PLY";

struct Signature {
  std::string_view start;
  std::string_view format;
  std::string_view advice = formats_read;
};

constexpr std::array<Signature, 13> foreign_signatures{{
    {"\x1F\x8B", "gzip", "pipe it through zcat to /dev/stdin"},
    {"\x28\xB5\x2F\xFD", "zstd", "pipe it through zstdcat to /dev/stdin"},
    {"\xFD\x37zXZ", "xz", "pipe it through xzcat to /dev/stdin"},
    {"BZh91AY&SY", "bzip2", "pipe it through bzcat to /dev/stdin"},
    {"PK\x03\x04", "zip, .npz and .xlsx", "save the points as .csv or .npy"},
    {"\x89HDF", "HDF5"},
    {"PAR1\x15", "Parquet"},
    {"LASF", "LAS"},
    {"# vtk DataFile", "VTK"},
    {"<VTKFile", "VTK"},
    {"# .PCD", "PCD"},
    {"<?xml", "XML"},
    {"---\ncreator: LAMMPS", "LAMMPS YAML"},
}};

void refuse_foreign_format(const Source& source, std::string_view head,
                           std::string_view extension) {
  const Place place = source.place();
  for (const Signature& signature : foreign_signatures) {
    if (head.starts_with(signature.start)) {
      place.fail(signature.format, " files are not read; ", signature.advice);
    }
  }
  if (is_one_of(extension, {".obj", ".off", ".stl", ".vtk", ".pcd", ".pdb", ".gro", ".cif", ".cfg",
                            ".dcd", ".xtc", ".xls"})) {
    place.fail(extension, " files are not read; ", formats_read);
  }
}

/// Its sections have the look of tables.
void refuse_lammps_data(LineReader lines) {
  constexpr std::size_t longest_header = 64;
  Fields words;
  while (lines.place().line < longest_header && lines.next_filled()) {
    split_fields(lines.line(), blanks, words);
    if (words.size() == 4 && is_number(words[0]) && is_one_of(words[3], {"xhi", "avec"})) {
      lines.place().fail("LAMMPS data files are not read; write a dump with write_dump");
    }
  }
}

/// Under a count, XYZ has a comment line where a table, such as .pts, has its first row.
bool count_starts_xyz(LineReader& lines, std::uint64_t count, std::string_view extension) {
  if (!lines.next() || !holds_only_numbers(lines.line())) return true;
  if (!lines.next_filled()) return count == 0;
  Fields words;
  split_at_blanks(lines.line(), words);
  if (words.size() >= 3 && !is_number(words[0]) && is_number(words[1]) &&
      !holds_only_numbers(lines.line()) && !comment_text(lines.line())) {
    return true;  // the row starts with a species
  }
  if (!is_one_of(extension, {".xyz", ".extxyz"})) return false;
  if (count > lines.bytes_left() + 2) return true;  // either reader refuses that
  std::uint64_t rows = 2;
  while (rows <= count && lines.next_filled()) ++rows;
  return rows != count;
}

}  // namespace

FileFormat format_of(const Source& source) {
  const std::string head = source.head(32);
  if (head.starts_with(npy_magic)) return FileFormat::npy;
  const std::string extension =
      lower_case(std::filesystem::path(source.name()).extension().string());
  refuse_foreign_format(source, head, extension);
  const auto require_start = [&](std::string_view claimed) {
    if (extension == claimed) source.place().fail("does not begin as a ", claimed, " file must");
  };
  require_start(".npy");

  LineReader lines(source);
  bool more = lines.next_filled();
  if (trimmed(lines.line()) == "ply") return FileFormat::ply;
  require_start(".ply");
  while (more && comment_text(lines.line())) more = lines.next_filled();
  if (!more) return FileFormat::table;
  if (trimmed(lines.line()).starts_with(lammps_item)) return FileFormat::lammps;
  if (const std::optional<std::uint64_t> count = parse_count(lines.line())) {
    return count_starts_xyz(lines, *count, extension) ? FileFormat::xyz : FileFormat::table;
  }
  refuse_lammps_data(lines);
  return FileFormat::table;
}

}  // namespace kith::io
