#include "kith/buffer/algorithms/row_offsets.hpp"

#include "kith/buffer/algorithms/scan.hpp"
#include "kith/buffer/memory/staged.hpp"

namespace kith {

RowOffsets row_offsets(Context& context, View<const Index> lengths, std::size_t stride) {
  if (stride == 0) throw std::invalid_argument("kith::row_offsets: stride is 0");
  const auto in = stage_input(context, lengths, "lengths");
  const std::size_t rows = in.size() / stride;
  Buffer<Offset> offsets(context, rows + 1);
  WideScan<Offset> scan(context, rows);
  Readback<Offset> entries(context);
  const auto load = [length = in.data(), stride](std::size_t i) { return length[i * stride]; };
  const auto store = [offset = offsets.data()](std::size_t i, Offset before, Index) {
    offset[i] = before;
  };
  const auto finish = [end = offsets.data() + rows, slot = entries.slot()](Offset total) {
    *end = total;
    *slot = total;
  };
  scan.run(context, load, store, Offset{0}, std::plus<Offset>{}, finish);
  return {std::move(offsets), entries.get()};
}

}  // namespace kith
