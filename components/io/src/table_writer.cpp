#include "kith/io/table_writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <stdexcept>

#include "kith/io/file_error.hpp"
#include "npy_header.hpp"
#include "text.hpp"

namespace kith::io {
namespace {

using Type = TableLayout::Type;

constexpr std::size_t bytes_per_write = std::size_t{1} << 16U;

bool names_npy(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".npy" && extension != ".csv") {
    throw FileError(path.string(), "the name of an output file must end in .npy or .csv");
  }
  return extension == ".npy";
}

std::string_view descr_of(Type type) {
  if (type == Type::uint32) return "<u4";
  return type == Type::int64 ? "<i8" : "<f8";
}

template <class Value>
void append_little_endian(std::string& out, Value value, Type type) {
  const auto bits = type == Type::float64 ? std::bit_cast<std::uint64_t>(static_cast<double>(value))
                                          : static_cast<std::uint64_t>(value);
  for (std::size_t byte = 0; byte < (type == Type::uint32 ? 4U : 8U); ++byte) {
    out += static_cast<char>(bits >> (8 * byte));
  }
}

/// A real gets the fewest digits that read back as the same number.
template <class Value>
void append_field(std::string& out, Value value) {
  std::array<char, 24> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  out += ',';
}

}  // namespace

void TableWriter::check_path(const std::filesystem::path& path,
                             std::span<const std::filesystem::path> inputs) {
  check_output_path(path, inputs);
  names_npy(path);
}

TableWriter::TableWriter(const std::filesystem::path& path, TableLayout layout, std::uint64_t rows,
                         std::span<const std::filesystem::path> inputs)
    : is_npy_(names_npy(path)),
      type_(layout.type),
      columns_(std::ranges::count(layout.header, ',') + 1),
      file_(path, inputs),
      promised_rows_(rows),
      pending_(is_npy_ ? make_npy_header(descr_of(type_), rows, columns_)
                       : std::string(layout.header) + '\n') {}

void TableWriter::add(std::span<const std::int64_t> integers, std::span<const double> reals) {
  if (integers.size() + reals.size() != columns_ || (!reals.empty() && type_ != Type::float64)) {
    throw std::logic_error(join("kith::io::TableWriter: a row of ", integers.size(),
                                " integers and ", reals.size(),
                                " reals does not fit the file's columns"));
  }
  if (is_npy_) {
    for (const std::int64_t value : integers) append_little_endian(pending_, value, type_);
    for (const double value : reals) append_little_endian(pending_, value, type_);
  } else {
    for (const std::int64_t value : integers) append_field(pending_, value);
    for (const double value : reals) append_field(pending_, value);
    pending_.back() = '\n';
  }
  ++added_rows_;
  if (pending_.size() >= bytes_per_write) {
    file_.write(pending_);
    pending_.clear();
  }
}

void TableWriter::commit() {
  if (added_rows_ != promised_rows_) {
    throw std::logic_error(join("kith::io::TableWriter: ", promised_rows_, " rows promised but ",
                                added_rows_, " added"));
  }
  file_.write(pending_);
  pending_.clear();
  file_.commit();
}

}  // namespace kith::io
