#include <array>
#include <charconv>
#include <stdexcept>

#include "kith/io/file_error.hpp"
#include "kith/io/pair_writer.hpp"
#include "npy_header.hpp"
#include "text.hpp"

namespace kith::io {
namespace {

constexpr std::size_t bytes_per_write = std::size_t{1} << 16U;

template <std::integral Value>
void append_little_endian(std::string& out, Value value) {
  for (std::size_t byte = 0; byte < sizeof(Value); ++byte) {
    out += static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * byte));
  }
}

void append_decimal(std::string& out, std::int64_t value) {
  std::array<char, 20> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

}  // namespace

PairWriter::Format PairWriter::format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".npy" && extension != ".csv") {
    throw FileError(path.string(), "the name of an output file must end in .npy or .csv");
  }
  return extension == ".npy" ? Format::npy : Format::csv;
}

void PairWriter::check_path(const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs) {
  check_output_path(path, inputs);
  format_of(path);
}

PairWriter::PairWriter(const std::filesystem::path& path, std::uint64_t rows,
                       std::span<const std::filesystem::path> inputs, PairColumns columns)
    : format_(format_of(path)), columns_(columns), file_(path, inputs), promised_rows_(rows) {
  const bool shifts = columns == PairColumns::indices_and_shifts;
  if (format_ == Format::npy) {
    pending_ = shifts ? make_npy_header("<i8", rows, 5) : make_npy_header("<u4", rows, 2);
  } else {
    pending_ = shifts ? "i,j,sa,sb,sc\n" : "i,j\n";
  }
}

template <std::integral Value, std::size_t Count>
void PairWriter::add_row(PairColumns columns, const std::array<Value, Count>& row) {
  if (columns != columns_) {
    throw std::logic_error(
        join("kith::io::PairWriter: a row of ", Count, " values does not fit the file's columns"));
  }
  if (format_ == Format::npy) {
    for (const Value value : row) {
      append_little_endian(pending_, value);
    }
  } else {
    for (const Value value : row) {
      append_decimal(pending_, value);
      pending_ += ',';
    }
    pending_.back() = '\n';
  }
  ++added_rows_;
  if (pending_.size() >= bytes_per_write) {
    file_.write(pending_);
    pending_.clear();
  }
}

void PairWriter::add(std::uint32_t i, std::uint32_t j) {
  add_row(PairColumns::indices, std::array{i, j});
}

void PairWriter::add(std::uint32_t i, std::uint32_t j, const std::array<std::int32_t, 3>& shift) {
  add_row(PairColumns::indices_and_shifts,
          std::array<std::int64_t, 5>{i, j, shift[0], shift[1], shift[2]});
}

void PairWriter::commit() {
  if (added_rows_ != promised_rows_) {
    throw std::logic_error(join("kith::io::PairWriter: ", promised_rows_, " rows promised but ",
                                added_rows_, " added"));
  }
  file_.write(pending_);
  pending_.clear();
  file_.commit();
}

}  // namespace kith::io
