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

void append_little_endian(std::string& out, std::uint32_t value) {
  for (const unsigned shift : {0U, 8U, 16U, 24U}) {
    out += static_cast<char>(value >> shift);
  }
}

void append_decimal(std::string& out, std::uint32_t value, char terminator) {
  std::array<char, 10> digits{};
  out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  out += terminator;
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
                       std::span<const std::filesystem::path> inputs)
    : format_(format_of(path)),
      file_(path, inputs),
      promised_rows_(rows),
      pending_(format_ == Format::npy ? make_npy_header("<u4", rows, 2) : "i,j\n") {}

void PairWriter::add(std::uint32_t i, std::uint32_t j) {
  if (format_ == Format::npy) {
    append_little_endian(pending_, i);
    append_little_endian(pending_, j);
  } else {
    append_decimal(pending_, i, ',');
    append_decimal(pending_, j, '\n');
  }
  ++added_rows_;
  if (pending_.size() >= bytes_per_write) {
    file_.write(pending_);
    pending_.clear();
  }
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
