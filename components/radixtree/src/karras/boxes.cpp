// All that depends on the coordinate type.
#include "kith/radixtree/karras/detail/arrays.hpp"

namespace kith::detail {
namespace {

template <class T>
using Boxes = View<const Box<T>>;
template <class T>
using Sides = MinMax<SideLength<T>>;

/// The next number up (`direction` 1) or down (-1) from a finite one.
template <int direction, Precision T>
KITH_INLINE T next_to(T value) {
  if (value == 0) return direction * std::numeric_limits<T>::denorm_min();
  return std::bit_cast<T>(std::bit_cast<SignedBits<T>>(value) +
                          (value > 0 ? direction : -direction));
}

/// The upper (`direction` 1) or lower (-1) face of a box at a lattice plane. That is the plane
/// itself unless rounding puts a position from beyond it into the box's cells. `cell_of` rounds
/// four times, so three epsilons outward is far enough. That is less than a cell, so boxes still
/// nest.
template <int direction, LatticeCoordinate T, int bits>
KITH_INLINE T face_at(const LatticeAxis<T, bits>& axis, std::uint32_t number) {
  const T plane = axis.plane(number);
  if constexpr (Precision<T>) {
    const bool beyond_is_below = axis.cell_of(next_to<direction>(plane)) < number;
    const bool on_boundary = number == 0 || number >> bits != 0;
    if (beyond_is_below == (direction > 0) && !on_boundary)
      return axis.plane(number * (1 + 3.0 * direction * std::numeric_limits<T>::epsilon()));
  }
  return plane;
}

template <MortonCode Code, LatticeCoordinate T>
struct BoxWriter {
  RadixLayout<Code> layout;
  std::array<LatticeAxis<T, Morton<Code>::bits>, 3> axes;
  Box<T>* boxes;

  KITH_INLINE void operator()(Index node) const {
    const CellRange cell = layout.prefix_of(node).cell();
    Box<T> box;
    KITH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      box.low[axis] = face_at<-1>(axes[axis], cell.low[axis]);
      box.high[axis] = face_at<1>(axes[axis], cell.high[axis]);
    }
    boxes[node] = box;
  }
};

}  // namespace

template <class Code, class T>
Buffer<std::byte> boxes_of(Context& context, const RadixLayout<Code>& layout, const Box<T>& box) {
  const Index nodes = nodes_of(layout.leaves);
  Buffer<std::byte> bytes(context, nodes * sizeof(Box<T>));
  BoxWriter<Code, T> writer{layout, {}, view_as<Box<T>>(bytes.view()).data()};
  for (int axis = 0; axis < 3; ++axis) writer.axes[axis] = {box.low[axis], box.high[axis]};
  for_each(context, nodes, writer);
  return bytes;
}

template <class Side, class T>
MinMax<Side> sides_of(Context& context, Boxes<T> boxes) {
  using Range = MinMax<Side>;
  if (boxes.empty()) return {0, 0};
  const auto of_box = [box = boxes.data()](std::size_t i) {
    const auto side = [&](int axis) -> Side {
      return static_cast<Side>(box[i].high[axis]) - static_cast<Side>(box[i].low[axis]);
    };
    return Range{std::min(std::min(side(0), side(1)), side(2)),
                 std::max(std::max(side(0), side(1)), side(2))};
  };
  return transform_reduce(context, boxes.size(), Range{std::numeric_limits<Side>::max(), 0}, of_box,
                          AnyOrder{[](const Range& a, const Range& b) {
                            return Range{std::min(a.min, b.min), std::max(a.max, b.max)};
                          }});
}

template <class T>
Points<T> leading_points(Context& context, const PointsView<T>& points,
                         std::optional<std::size_t> count) {
  if (count > most_points)
    throw std::invalid_argument(
        describe("kith::RadixTree: 'count' is ", *count, "; the most is ", most_points));
  if (count > points.size())
    throw std::invalid_argument(describe("kith::RadixTree: 'count' is ", *count,
                                         " but 'points' has ", points.size(), " elements"));
  Points<T> all = stage(context, points, "points");
  if (count.value_or(points.size()) == points.size()) return all;
  Buffer<T> leading(context, 3 * *count);
  for_each(
      context, static_cast<Index>(*count),
      [from = all.view(), to = view_as<Vec3<T>>(leading.view())](Index i) { to[i] = from[i]; });
  const auto view = interleaved_points<T>(leading.data(), *count, 3, context.device());
  return Points<T>(view, std::move(leading));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define KITH_COMPILE_BOXES(T)                                                                      \
  template Buffer<std::byte> boxes_of(Context&, const RadixLayout<std::uint32_t>&, const Box<T>&); \
  template Buffer<std::byte> boxes_of(Context&, const RadixLayout<std::uint64_t>&, const Box<T>&); \
  template Sides<T> sides_of<SideLength<T>>(Context&, Boxes<T>);                                   \
  template Points<T> leading_points(Context&, const PointsView<T>&, std::optional<std::size_t>)
// NOLINTEND(bugprone-macro-parentheses)

KITH_COMPILE_BOXES(float);
KITH_COMPILE_BOXES(double);
KITH_COMPILE_BOXES(std::uint32_t);
KITH_COMPILE_BOXES(std::uint64_t);
KITH_COMPILE_BOXES(std::int64_t);

}  // namespace kith::detail
