// Computes fields from the leaves up, in one launch. Each internal node is combined once, after
// both its children are final, so the bits are the same on every run and thread count.
#pragma once

#include <memory>

#include "kith/buffer/execution/phases.hpp"
#include "kith/radixtree/karras/field.hpp"
#include "kith/radixtree/karras/radix_tree.hpp"

namespace kith {
namespace detail {

/// A leaf to each GPU thread, since a thread may climb far.
inline constexpr Index climbers_per_tile = TeamShape{}.threads;

template <class Code, class Real>
KITH_API Field<Real> largest_radii(Context& context, const RadixArrays<Code>& arrays,
                                   View<const Real> radii, Real tolerance);

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Calls `of_leaf(objects, values)` and `combine(left, right, values)` with pointers.
template <Portable V, MortonCode Code, std::invocable<View<const Index>, V*> OfLeaf,
          std::invocable<const V*, const V*, V*> Combine>
Field<V> climb_field(Context& context, const RadixArrays<Code>& arrays, Index width, OfLeaf of_leaf,
                     Combine combine) {
  check_tree_is_on(context, arrays.location(), "make_field");
  const RadixLayout<Code> layout = arrays.layout();
  Buffer<V> values(context, std::size_t{nodes_of(layout.leaves)} * width);
  check_field_width(values.size(), width);
  Buffer<Index> meetings(context, internal_nodes_of(layout.leaves));
  const Linker<ByteKinship> linker{layout.leaves, layout.kinship, meetings.data()};
  const auto clear = [meeting = meetings.data()](std::size_t i) {
    meeting[i] = Linker<ByteKinship>::nobody;
  };
  const auto climb = [=, first = values.data()](Index leaf) KITH_INLINE_LAMBDA {
    const auto at = [&](const LeafRun& subtree) KITH_INLINE_LAMBDA {
      return first + std::size_t{karras_id(subtree, linker.leaves)} * width;
    };
    const LeafRun own{leaf, leaf, leaf};
    of_leaf(layout.objects_of(own), at(own));
    linker.climb(leaf, [&](const LeafRun& parent, const LeafRun& left, const LeafRun& right)
                           KITH_INLINE_LAMBDA { combine(at(left), at(right), at(parent)); });
  };
  run_phases(context, item_phase(meetings.size(), clear),
             item_phase<climbers_per_tile>(layout.leaves, climb));
  return Field<V>(std::move(values), width);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// One value for each node: `of_leaf(objects)` for a leaf, given its object ids, and
/// `combine(left, right)` of its children's for an internal node. A stub has no objects.
template <MortonCode Code, LatticeCoordinate T, std::invocable<View<const Index>> OfLeaf,
          Portable V = std::remove_cvref_t<std::invoke_result_t<OfLeaf, View<const Index>>>,
          std::invocable<const V&, const V&> Combine>
[[nodiscard]] Field<V> make_field(Context& context, const RadixTree<Code, T>& tree, OfLeaf of_leaf,
                                  Combine combine) {
  return detail::climb_field<V>(
      context, tree.arrays(), 1,
      [of_leaf](View<const Index> objects, V* value)
          KITH_INLINE_LAMBDA { std::construct_at(value, of_leaf(objects)); },
      [combine](const V* left, const V* right, V* value)
          KITH_INLINE_LAMBDA { std::construct_at(value, combine(*left, *right)); });
}

/// `width` values for each node, which `of_leaf(objects, values)` or `combine(left, right, values)`
/// must all write.
template <Portable V, MortonCode Code, LatticeCoordinate T,
          std::invocable<View<const Index>, View<V>> OfLeaf,
          std::invocable<View<const V>, View<const V>, View<V>> Combine>
[[nodiscard]] Field<V> make_field(Context& context, const RadixTree<Code, T>& tree, Index width,
                                  OfLeaf of_leaf, Combine combine) {
  const Device device = context.device();
  return detail::climb_field<V>(
      context, tree.arrays(), width,
      [=](View<const Index> objects, V* values)
          KITH_INLINE_LAMBDA { of_leaf(objects, View(values, width, device)); },
      [=](const V* left, const V* right, V* values) KITH_INLINE_LAMBDA {
        combine(View(left, width, device), View(right, width, device), View(values, width, device));
      });
}

/// The smallest box round each node's objects, including any outside the tree's box. A node without
/// objects gets `Box<T>::empty()`.
template <MortonCode Code, LatticeCoordinate T, PointsOf<T> Set>
[[nodiscard]] Field<Box<T>> fitted_boxes(Context& context, const RadixTree<Code, T>& tree,
                                         const Set& points) {
  if (view_points(points).size() < tree.size())
    throw std::invalid_argument(describe("kith::fitted_boxes: 'points' has ",
                                         view_points(points).size(), " elements but the tree has ",
                                         tree.size(), " objects"));
  const Points<T> staged = stage(context, view_points(points), "points");
  const auto of_leaf = [position = staged.view()](View<const Index> objects) {
    Box<T> box = Box<T>::empty();
    for (const Index object : objects) box = merge(box, {position[object], position[object]});
    return box;
  };
  return make_field(context, tree, of_leaf,
                    [](const Box<T>& left, const Box<T>& right) { return merge(left, right); });
}

}  // namespace KITH_OFFLOAD_NAMESPACE

/// For each node, the largest `radii[object] * tolerance` below it, and at least 0. A NaN, or fewer
/// radii than objects, throws std::invalid_argument.
template <MortonCode Code, LatticeCoordinate T, Viewable Radii>
  requires Precision<ElementOf<Radii>>
[[nodiscard]] Field<ElementOf<Radii>> interaction_radii(Context& context,
                                                        const RadixTree<Code, T>& tree,
                                                        const Radii& radii,
                                                        ElementOf<Radii> tolerance = 1) {
  return detail::largest_radii<Code, ElementOf<Radii>>(context, tree.arrays(), view_of(radii),
                                                       tolerance);
}

}  // namespace kith
