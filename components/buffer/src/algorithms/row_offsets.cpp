#include "kith/buffer/algorithms/row_offsets.hpp"

#include "kith/buffer/algorithms/scan.hpp"

namespace kith {

RowOffsets row_offsets(Context& context, View<const Index> lengths) {
  const std::size_t rows = lengths.size();
  Buffer<Offset> offsets(context, rows + 1);
  Scan<Offset> scan(context, rows + 1);
  Readback<Offset> entries(context);
  const auto load = [rows, length = lengths.data()](std::size_t i) {
    return i < rows ? Offset{length[i]} : 0;
  };
  const auto store = [rows, offset = offsets.data(), end = entries.slot()](std::size_t i,
                                                                           Offset before, Offset) {
    offset[i] = before;
    if (i == rows) *end = before;
  };
  run_phases(context, scan.phases(load, store));
  return {std::move(offsets), entries.get()};
}

}  // namespace kith
