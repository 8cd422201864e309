// Codes and lattice maps for whole arrays, in input order. The output has the input's size and does
// not overlap it. A NaN or infinite coordinate, or a cell or code outside the lattice, throws
// std::invalid_argument, which names the first; the output then holds nothing of use.
#pragma once

#include "kith/morton/detail/convert.hpp"
#include "kith/morton/lattice.hpp"

namespace kith {
namespace detail {

template <MortonCode Code, LatticeCoordinate T, int dimensions>
KITH_API void compiled_encode_points(Context& context,
                                     const kith::Lattice<Code, T, dimensions>& lattice,
                                     const PointsView<T>& points, View<Code> codes);

template <class Cells>
inline constexpr int dimensions_of = std::tuple_size_v<ElementOf<Cells>>;

}  // namespace detail

template <class T>
concept CodeArray = Viewable<T> && MortonCode<ElementOf<T>>;

template <class T>
concept CellArray = Viewable<T> && (std::same_as<ElementOf<T>, LatticeCell<2>> ||
                                    std::same_as<ElementOf<T>, LatticeCell<3>>);

/// `codes[i] = lattice.code_of(points[i])`.
template <MortonCode Code, LatticeCoordinate T, int dimensions, PointSet Set, Writable Codes>
  requires std::same_as<RealOf<Set>, T> && std::same_as<ElementOf<Codes>, Code>
void encode_points(Context& context, const Lattice<Code, T, dimensions>& lattice, const Set& points,
                   Codes&& codes) {
  detail::compiled_encode_points(context, lattice, view_points(points), view_of(codes));
}

inline namespace KITH_OFFLOAD_NAMESPACE {

/// `codes[i] = Morton::encode(cells[i])`, in the dimensions of the cells.
template <CellArray Cells, Writable Codes>
  requires CodeArray<Codes>
void encode_cells(Context& context, const Cells& cells, Codes&& codes) {
  using M = Morton<ElementOf<Codes>, detail::dimensions_of<Cells>>;
  using Cell = typename M::Cell;
  detail::convert_array<Cell>(
      context, {"encode_cells", "cells", "codes"}, view_of(cells), view_of(codes),
      [](const Cell& cell) { return M::is_cell(cell); },
      [](const Cell& cell) { return M::encode(cell); });
}

/// `cells[i] = Morton::decode(codes[i])`, in the dimensions of the cells.
template <CodeArray Codes, Writable Cells>
  requires CellArray<Cells>
void decode_cells(Context& context, const Codes& codes, Cells&& cells) {
  using Code = ElementOf<Codes>;
  using M = Morton<Code, detail::dimensions_of<Cells>>;
  detail::convert_array<Code>(
      context, {"decode_cells", "codes", "cells"}, view_of(codes), view_of(cells),
      [](Code code) { return M::is_code(code); }, [](Code code) { return M::decode(code); });
}

/// `cells[i] = lattice.cell_of(points[i])`.
template <MortonCode Code, LatticeCoordinate T, int dimensions, PointSet Set, Writable Cells>
  requires std::same_as<RealOf<Set>, T> && std::same_as<ElementOf<Cells>, LatticeCell<dimensions>>
void cells_of(Context& context, const Lattice<Code, T, dimensions>& lattice, const Set& points,
              Cells&& cells) {
  detail::convert_points<dimensions>(
      context, {"cells_of", "points", "cells"}, view_points(points), view_of(cells),
      [lattice](const Vec3<T>& point) { return lattice.cell_of(point); });
}

/// `corners[i] = lattice.corner_of(cells[i])`, as arrays of `dimensions` coordinates.
template <MortonCode Code, LatticeCoordinate T, int dimensions, Viewable Cells, Writable Corners>
  requires std::same_as<ElementOf<Cells>, LatticeCell<dimensions>> &&
           std::same_as<ElementOf<Corners>, std::array<T, dimensions>>
void corners_of(Context& context, const Lattice<Code, T, dimensions>& lattice, const Cells& cells,
                Corners&& corners) {
  using Cell = LatticeCell<dimensions>;
  const auto in_lattice = [](const Cell& cell) {
    return std::max({cell[0], cell[1], cell.back()}) <= Morton<Code, dimensions>::side;
  };
  const auto corner_of = [lattice](const Cell& cell) {
    std::array<T, dimensions> corner;
    std::copy_n(lattice.corner_of(cell).begin(), dimensions, corner.begin());
    return corner;
  };
  detail::convert_array<Cell>(context, {"corners_of", "cells", "corners"}, view_of(cells),
                              view_of(corners), in_lattice, corner_of);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
