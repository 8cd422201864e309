// The binary radix tree of the Morton codes of some positions. It keeps their box but not them.
#pragma once

#include "kith/morton/spatial_order.hpp"
#include "kith/radixtree/karras/detail/arrays.hpp"
#include "kith/radixtree/karras/tree_view.hpp"

namespace kith {

struct RadixTreeOptions {
  /// Each level merges sibling leaves once more, so a leaf has at most 2^reduction distinct codes.
  int reduction = 0;
  /// Uses only the first so many positions. Unset: all.
  std::optional<std::size_t> count = {};
  /// The optional parts to compute at once. Walks need the boxes.
  bool cells = false;
  bool boxes = true;
};

template <class Set, class T>
concept PointsOf = PointSet<Set> && std::same_as<RealOf<Set>, T>;

/// Its arrays are in the memory of the context that built it. Of L leaves, internal node i has the
/// id i and leaf k the id L - 1 + k; the root is node 0.
template <MortonCode Code, LatticeCoordinate T>
class RadixTree {
 public:
  using Node = RadixNode<Code, T>;

  /// A position outside `box` counts as in the nearest cell.
  template <PointsOf<T> Set>
  RadixTree(Context& context, const Box<T>& box, const Set& points,
            const RadixTreeOptions& options = {})
      : box_(box) {
    build(context, detail::leading_points(context, view_points(points), options.count), options);
  }

  /// The box is a cube round the points.
  template <PointsOf<T> Set>
  RadixTree(Context& context, const Set& points, const RadixTreeOptions& options = {}) {
    const Points<T> used = detail::leading_points(context, view_points(points), options.count);
    box_ = cube_around(bounds_of(context, used.view()));
    build(context, used, options);
  }

  /// For cuts and readers.
  RadixTree(const Box<T>& box, detail::RadixArrays<Code> arrays)
      : box_(box), arrays_(std::move(arrays)) {}

  /// A copy in the context's memory, from any device.
  RadixTree(const Context& context, const RadixTree& other)
      : RadixTree(other.box_, detail::copy_arrays(context.pool(), other.arrays_)) {}
  RadixTree(const RadixTree& other)
      : RadixTree(other.box_, detail::copy_arrays(other.arrays_.pool, other.arrays_)) {}
  RadixTree(RadixTree&&) noexcept = default;
  RadixTree& operator=(const RadixTree& other) {
    *this = RadixTree(other);
    return *this;
  }
  RadixTree& operator=(RadixTree&&) noexcept = default;
  ~RadixTree() = default;

  /// The number of objects.
  Index size() const { return static_cast<Index>(arrays_.order.size()); }
  Index leaf_count() const { return arrays_.leaves(); }
  Index node_count() const { return detail::nodes_of(leaf_count()); }
  Device location() const { return arrays_.location(); }
  const Box<T>& box() const { return box_; }
  /// Encodes other positions as the tree's were.
  Lattice<Code, T> lattice() const { return Lattice<Code, T>(box_); }

  View<const Code> sorted_codes() const { return arrays_.sorted_codes.view(); }
  /// The object in each slot. Equal codes are in order of object id.
  View<const Index> order() const { return arrays_.order.view(); }
  /// Leaf k owns the slots from entry k up to entry k + 1.
  View<const Index> leaf_starts() const { return arrays_.leaf_starts.view(); }
  View<const Code> leaf_codes() const { return arrays_.leaf_codes.view(); }
  const KarrasArrays& karras() const { return arrays_.karras; }
  /// 1 for each leaf that stands for a subtree that was cut off, and 0 for the others.
  View<const std::uint8_t> stubs() const { return arrays_.stubs.view(); }

  bool has_cells() const { return arrays_.has_cells; }
  bool has_boxes() const { return arrays_.has_boxes; }

  void compute_cells(Context& context) {
    detail::check_tree_is_on(context, location(), "RadixTree::compute_cells");
    if (!has_cells()) detail::add_cells(context, arrays_);
  }

  void compute_boxes(Context& context) {
    detail::check_tree_is_on(context, location(), "RadixTree::compute_boxes");
    if (!has_boxes()) arrays_.boxes = detail::boxes_of(context, arrays_.layout(), box_);
    arrays_.has_boxes = true;
  }

  /// By node id. These and the two below throw std::logic_error if the part is not computed.
  View<const CellRange> cells() const {
    detail::check_computed(has_cells(), "cells");
    return arrays_.cells.view();
  }

  View<const Box<T>> boxes() const {
    detail::check_computed(has_boxes(), "boxes");
    return detail::view_as<const Box<T>>(arrays_.boxes.view());
  }

  RadixTreeView<Code, T> view() const { return {arrays_.layout(), boxes().data(), box_}; }

  /// The shortest and longest side of any leaf's box; both are 0 in an empty tree.
  MinMax<SideLength<T>> leaf_sides(Context& context) const {
    detail::check_tree_is_on(context, location(), "RadixTree::leaf_sides");
    return detail::sides_of<SideLength<T>>(
        context, boxes().slice(node_count() - leaf_count(), leaf_count()));
  }

  /// The bytes of all its arrays.
  std::size_t memory_size() const { return detail::bytes_held(arrays_); }

  const detail::RadixArrays<Code>& arrays() const { return arrays_; }

 private:
  void build(Context& context, const Points<T>& points, const RadixTreeOptions& options) {
    Buffer<Code> codes(context, points.size());
    encode_points(context, lattice(), points, codes);
    arrays_ = detail::build_arrays<Code>(context, codes.view(), options.reduction, options.cells);
    if (options.boxes) compute_boxes(context);
  }

  Box<T> box_;
  detail::RadixArrays<Code> arrays_;
};

template <PointSet Set>
RadixTree(Context&, const Set&, const RadixTreeOptions& = {})
    -> RadixTree<std::uint64_t, RealOf<Set>>;
template <PointSet Set>
RadixTree(Context&, const Box<RealOf<Set>>&, const Set&, const RadixTreeOptions& = {})
    -> RadixTree<std::uint64_t, RealOf<Set>>;

/// Compares the box, the Karras arrays, and the cells and boxes, whether computed or not.
template <MortonCode Code, LatticeCoordinate T>
[[nodiscard]] bool same_shape(Context& context, const RadixTree<Code, T>& a,
                              const RadixTree<Code, T>& b) {
  return a.box() == b.box() && detail::same_leaf_cells(context, a.arrays(), b.arrays());
}

/// Compares the shape, and also the codes, the order, the leaves and the stubs.
template <MortonCode Code, LatticeCoordinate T>
[[nodiscard]] bool equal(Context& context, const RadixTree<Code, T>& a,
                         const RadixTree<Code, T>& b) {
  return a.box() == b.box() && detail::same_arrays(context, a.arrays(), b.arrays());
}

}  // namespace kith
