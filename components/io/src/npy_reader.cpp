#include <numeric>
#include <utility>

#include "columns.hpp"
#include "frames.hpp"
#include "npy_header.hpp"
#include "readers.hpp"
#include "window.hpp"

namespace kith::io {
namespace {

struct Extents {
  std::uint64_t frames = 1;
  std::uint64_t points = 0;
  std::uint64_t columns = 0;
};

Extents extents_of(const NpyArray& array, const Place& place) {
  const std::vector<std::uint64_t>& shape = array.shape;
  if (shape.size() == 1 && shape[0] == 0) {  // what NumPy makes of an empty list
    return {.columns = 3};
  }
  if (shape.size() == 2) {
    return {.points = shape[0], .columns = shape[1]};
  }
  if (shape.size() != 3) {
    place.fail("the array has ", shape.size(),
               " axes; points need the shape (N, 3), (N, 2) or (frames, N, 3)");
  }
  return {.frames = shape[0], .points = shape[1], .columns = shape[2]};
}

Columns choose_columns(Extents extents, const ReadOptions& options, const Place& place) {
  if (!options.columns.empty()) {
    return with_radius(requested_columns(options, {}, extents.columns, place), options, {}, place);
  }
  if (extents.columns != 2 && extents.columns != 3) {
    place.fail("the columns are ambiguous: the array has ", extents.points, " rows of ",
               extents.columns, "; choose the coordinates with --columns, as in --columns 1,2,3",
               extents.points == 2 || extents.points == 3 ? ", or save it transposed" : "");
  }
  std::vector<std::size_t> axes(extents.columns);
  std::iota(axes.begin(), axes.end(), std::size_t{0});
  return with_radius(std::move(axes), options, {}, place);
}

}  // namespace

RealType npy_precision(const Source& source) {
  return parse_npy(source).type == float32_type ? RealType::float32 : RealType::float64;
}

template <Precision Real>
PointCloud<Real> read_npy(const Source& source, const ReadOptions& options) {
  const Place place = source.place();
  const NpyArray array = parse_npy(source);
  const Extents extents = extents_of(array, place);
  require_frame(options, extents.frames, place);
  const Columns columns = choose_columns(extents, options, place);

  PointCloud<Real> points = reserve_points<Real>(columns, extents.points, place);
  const std::size_t dimensions = columns.axes.size();
  points.coordinates.resize(extents.points * dimensions);
  points.radii.resize(columns.radius ? extents.points : 0);

  const std::size_t frame = options.frame.value_or(0);
  Window window(source);
  // A point's values are its coordinates and then its radius.
  const auto read_value = [&](std::size_t point, std::size_t value) {
    const std::size_t column = value < dimensions ? columns.axes[value] : *columns.radius;
    const std::uint64_t element =
        array.fortran_order ? (((column * extents.points) + point) * extents.frames) + frame
                            : (((frame * extents.points) + point) * extents.columns) + column;
    const std::string_view bytes =
        window.from(array.data_offset + (element * array.type.size), array.type.size);
    (value < dimensions ? points.coordinates[(point * dimensions) + value] : points.radii[point]) =
        decode_finite<Real>(bytes, array.type, array.order, point, place);
  };
  const std::size_t values = columns.values();
  if (array.fortran_order) {
    for (std::size_t value = 0; value < values; ++value) {
      for (std::size_t point = 0; point < extents.points; ++point) read_value(point, value);
    }
  } else {
    for (std::size_t point = 0; point < extents.points; ++point) {
      for (std::size_t value = 0; value < values; ++value) read_value(point, value);
    }
  }
  note_other_frames(options, extents.frames, place, points.notes);
  return points;
}

template PointCloud<float> read_npy(const Source&, const ReadOptions&);
template PointCloud<double> read_npy(const Source&, const ReadOptions&);

}  // namespace kith::io
