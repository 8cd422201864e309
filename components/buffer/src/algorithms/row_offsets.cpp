#include "kith/buffer/algorithms/row_offsets.hpp"

#include "kith/buffer/algorithms/scan.hpp"
#include "kith/buffer/memory/staged.hpp"

namespace kith {

RowOffsets row_offsets(Context& context, View<const Index> lengths) {
  const auto in = stage_input(context, lengths, "lengths");
  const std::size_t rows = in.size();
  Buffer<Offset> offsets(context, rows + 1);
  WideScan<Offset> scan(context, rows);
  Readback<Offset> entries(context);
  const auto load = [length = in.data()](std::size_t i) { return length[i]; };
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
