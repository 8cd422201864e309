// The boxes of a Tree, to look at.
#pragma once

#include "kith/radixtree/points/point_tree.hpp"

namespace kith {
inline namespace KITH_OFFLOAD_NAMESPACE {

/// The box of each node, numbered as a RadixTree's are: the L - 1 internal nodes from the root on,
/// then the L leaves. `write_vtk` takes them.
template <Portable Object>
[[nodiscard]] auto node_boxes(Context& context, const Tree<Object>& tree) {
  tree.check(context);
  const auto nodes = [&] {
    if constexpr (requires { tree.state(); })
      return tree.state()->data.nodes;  // in a periodic cell too
    else
      return tree.objects().nodes;
  }();
  const Index internal = nodes.leaves == 0 ? 0 : nodes.leaves - 1;
  Buffer<decltype(nodes[0].box())> boxes(context, std::size_t{internal} + nodes.leaves);
  for_each(context, static_cast<Index>(boxes.size()), [=, out = boxes.data()](Index node) {
    out[node] = nodes[node < internal ? 2 * node : 2 * (node - internal) + 1].box();
  });
  return boxes;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
