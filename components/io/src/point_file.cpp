#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "fields.hpp"
#include "kith/io/point_file.hpp"
#include "line_reader.hpp"
#include "npy_header.hpp"
#include "readers.hpp"
#include "table_shape.hpp"

namespace kith::io {
namespace {

enum class Format : std::uint8_t { table, xyz, npy, ply };

constexpr std::string_view formats_read = "kith reads text tables, .npy, XYZ and PLY";

std::string load(const std::filesystem::path& path) {
  std::string bytes;
  std::error_code unsized;
  if (const std::uintmax_t size = std::filesystem::file_size(path, unsized); !unsized) {
    bytes.reserve(size);
  }
  std::ifstream stream(path, std::ios::binary);
  std::string block(std::size_t{1} << 16U, '\0');
  while (stream) {
    stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.eof()) {
    throw FileError(path.string(), "cannot read: " + std::generic_category().message(errno));
  }
  return bytes;
}

Source without_byte_order_mark(std::string_view name, std::string_view bytes) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return {.name = name, .bytes = bytes.substr(bytes.starts_with(mark) ? mark.size() : 0)};
}

/// Refuses what the table reader would give a puzzling message for or, worse, accept.
void require_point_text(Source source, std::string_view extension, std::string_view first_line) {
  const Place place = source.place();
  if (extension == ".npy" || extension == ".ply") {
    place.fail("does not begin as a ", extension, " file must");
  }
  if (is_one_of(extension, {".obj", ".off", ".stl", ".vtk", ".pcd", ".pdb", ".gro", ".las", ".laz",
                            ".npz", ".gz", ".zip", ".xlsx"})) {
    place.fail(extension, " files are not read; ", formats_read);
  }
  if (source.bytes.find('\0') != std::string_view::npos) {
    place.fail("has zero bytes, as UTF-16 text and binary files do; save text as UTF-8 (",
               formats_read, ")");
  }
  if (first_line.starts_with("ITEM:")) {
    place.fail("LAMMPS dumps are not read; ", formats_read);
  }
}

Format format_of(Source source) {
  if (source.bytes.starts_with(npy_magic)) {
    return Format::npy;
  }
  LineReader lines(source);
  bool more = lines.next_filled();
  if (trimmed(lines.line()) == "ply") {
    return Format::ply;
  }
  const std::string extension = lower_case(std::filesystem::path(source.name).extension().string());
  require_point_text(source, extension, lines.line());
  while (more && comment_text(lines.line())) {
    more = lines.next_filled();
  }
  if (!more || !parse_count(lines.line())) {
    return Format::table;
  }
  // Under its count XYZ has a comment line, where a table such as .pts has its first row.
  const bool row_follows = lines.next() && holds_only_numbers(lines.line());
  return row_follows && !is_one_of(extension, {".xyz", ".extxyz"}) ? Format::table : Format::xyz;
}

}  // namespace

PointFile::PointFile(const std::filesystem::path& path) : PointFile(path.string(), load(path)) {}

PointFile::PointFile(std::string name, std::string bytes)
    : name_(std::move(name)), bytes_(std::move(bytes)) {}

RealType PointFile::stored_precision(const ReadOptions& options) const {
  const Source source = without_byte_order_mark(name_, bytes_);
  switch (format_of(source)) {
    case Format::npy: return npy_precision(source);
    case Format::ply: return ply_precision(source, options);
    case Format::xyz:
    case Format::table: break;
  }
  return RealType::float64;
}

template <Precision Real>
PointCloud<Real> PointFile::read(const ReadOptions& options) const {
  const Source source = without_byte_order_mark(name_, bytes_);
  switch (format_of(source)) {
    case Format::npy: return read_npy<Real>(source, options);
    case Format::ply: return read_ply<Real>(source, options);
    case Format::xyz: return read_xyz<Real>(source, options);
    case Format::table: break;
  }
  return read_table<Real>(source, options);
}

template PointCloud<float> PointFile::read(const ReadOptions&) const;
template PointCloud<double> PointFile::read(const ReadOptions&) const;

}  // namespace kith::io
