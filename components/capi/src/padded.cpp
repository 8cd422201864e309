// Writes a list into the caller's rectangular arrays.
#include "kith/buffer/algorithms/reduce.hpp"
#include "list.hpp"

namespace kith::capi {
namespace {

struct PaddedShape {
  const Offset* offsets;
  Index filled_rows;
  Index rows;
  Offset width;
  bool by_slot;

  KITH_INLINE Offset length(Index row) const {
    return row < filled_rows ? offsets[row + 1] - offsets[row] : 0;
  }
};

/// Neighbouring threads write neighbouring places, in either layout.
template <Portable T>
struct PadRows {
  static constexpr Index rows_per_team = TeamShape{}.threads;
  PaddedShape shape;
  const T* values;
  T* out;
  T unused;
  Index added;  // to each index

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index team) const {
    const Index sharing = Team::size == 1 || shape.by_slot ? 1 : 32;
    const Index last = std::min(shape.rows, (team + 1) * rows_per_team);
    for (Index row = team * rows_per_team + Team::rank() / sharing; row < last;
         row += Team::size / sharing) {
      if (shape.by_slot)
        write(row, out + row, shape.rows, 0, 1);
      else
        write(row, out + row * shape.width, 1, Team::rank() % sharing, sharing);
    }
  }

  KITH_INLINE void write(Index row, T* to, Offset stride, Offset place, Index step) const {
    const Offset length = shape.length(row);
    const T* const from = values + (length == 0 ? 0 : shape.offsets[row]);
    for (; place < length; place += step) {
      if constexpr (std::same_as<T, Index>)
        to[place * stride] = from[place] + added;
      else
        to[place * stride] = from[place];
    }
    for (const Offset width = shape.width; place < width; place += step)
      to[place * stride] = unused;
  }
};

/// One of the caller's arrays, checked and given its scratch before any of them is written.
template <Portable T>
class Target {
 public:
  Target(const Context& context, void* array, std::size_t count, int memory, std::string_view name)
      : staged_(stage_output(
            context,
            locate(context, static_cast<T*>(array), array != nullptr ? count : 0, memory, name),
            name)) {}

  void write_rows(Context& context, const PaddedShape& shape,
                  const std::optional<Buffer<T>>& column) const {
    if (column) write_rows(context, shape, column->data(), T{}, 0);
  }

  void write_rows(Context& context, const PaddedShape& shape, const T* values, T unused,
                  Index added) const {
    if (staged_.size() == 0) return;
    for_each_team(context,
                  static_cast<Index>(divide_rounding_up(shape.rows, PadRows<T>::rows_per_team)),
                  PadRows<T>{shape, values, staged_.data(), unused, added});
    staged_.write_back();
  }

  void write_lengths(Context& context, const PaddedShape& shape) const {
    for_each(context, static_cast<Index>(staged_.size()), [shape, out = staged_.data()](Index row) {
      out[row] = static_cast<Index>(shape.length(row));
    });
    staged_.write_back();
  }

 private:
  Staged<T> staged_;
};

Offset longest_row(Context& context, const NeighbourList& rows) {
  return transform_reduce(
      context, rows.size(), Offset{0},
      [offset = rows.offsets().data()](std::size_t i) { return offset[i + 1] - offset[i]; },
      AnyOrder{[](Offset a, Offset b) { return std::max(a, b); }});
}

template <Precision Real>
void write_padded(Context& context, const kith_list& list, const NeighbourList& rows,
                  const kith_padded& padded) {
  checked(padded.rows, "padded.rows", rows.size(), most_points);
  checked(padded.width, "padded.width", 0, most_elements / std::max<std::int64_t>(padded.rows, 1));
  checked(padded.layout, "padded.layout", KITH_ROW_BY_ROW, KITH_SLOT_BY_SLOT);
  const detail::ListColumns& columns = rows.storage().columns;
  const auto& lengths = std::get<std::optional<Buffer<Real>>>(columns.distances);
  if (padded.shifts != nullptr && !columns.shifts)
    refuse("the list holds no shifts; ask the search for KITH_SHIFTS");
  if (padded.distances != nullptr && !lengths)
    refuse("the list holds no distances; ask the search for KITH_DISTANCES");
  if (padded.distances != nullptr && padded.type != list.type)
    refuse("'distances' must have the type of the list's points");
  const PaddedShape shape{rows.offsets().data(), rows.size(), static_cast<Index>(padded.rows),
                          static_cast<Offset>(padded.width), padded.layout == KITH_SLOT_BY_SLOT};
  if (shape.width < *list.of_rows.width)
    throw Failure(KITH_TOO_NARROW, describe("the arrays have a width of ", shape.width,
                                            " but the list needs ", *list.of_rows.width));

  const std::size_t places = shape.rows * shape.width;
  const Target<Index> counts(context, padded.counts, shape.rows, padded.memory, "counts");
  const Target<Index> indices(context, padded.indices, places, padded.memory, "indices");
  const Target<Shift> shifts(context, padded.shifts, places, padded.memory, "shifts");
  const Target<Real> distances(context, padded.distances, places, padded.memory, "distances");
  counts.write_lengths(context, shape);
  indices.write_rows(context, shape, rows.indices().data(), list.first_index - 1,
                     list.first_index - list.of_rows.stored_first_index);
  shifts.write_rows(context, shape, columns.shifts);
  distances.write_rows(context, shape, lengths);
}

}  // namespace
}  // namespace kith::capi

using namespace kith;
using namespace kith::capi;

kith_status kith_export_list(kith_list* list, const kith_padded* padded, int64_t* width_needed) {
  return with_list(__func__, list, [&](Context& context) {
    const NeighbourList& rows = list->current();
    if (!list->of_rows.width) list->of_rows.width = longest_row(context, rows);
    if (width_needed != nullptr) *width_needed = static_cast<std::int64_t>(*list->of_rows.width);
    if (padded == nullptr) return;
    if (list->type == KITH_FLOAT)
      write_padded<float>(context, *list, rows, *padded);
    else
      write_padded<double>(context, *list, rows, *padded);
  });
}
