#include "kith/io/pair_writer.hpp"

#include <algorithm>

namespace kith::io {
namespace {

TableLayout layout_of(PairColumns columns) {
  using enum TableLayout::Type;
  if (columns.distances) {
    return {columns.shifts ? "i,j,sa,sb,sc,distance" : "i,j,distance", float64};
  }
  return columns.shifts ? TableLayout{"i,j,sa,sb,sc", int64} : TableLayout{"i,j", uint32};
}

}  // namespace

PairWriter::PairWriter(const std::filesystem::path& path, std::uint64_t rows,
                       std::span<const std::filesystem::path> inputs, PairColumns columns)
    : table_(path, layout_of(columns), rows, inputs) {}

void PairWriter::add(std::uint32_t i, std::uint32_t j,
                     const std::optional<std::array<std::int32_t, 3>>& shift,
                     std::optional<double> distance) {
  std::array<std::int64_t, 5> integers{i, j};
  if (shift) std::ranges::copy(*shift, integers.begin() + 2);
  table_.add(std::span(integers).first(shift ? 5 : 2),
             distance ? std::span<const double>(&*distance, 1) : std::span<const double>());
}

}  // namespace kith::io
