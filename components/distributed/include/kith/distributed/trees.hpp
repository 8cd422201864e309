// Sending each rank the part of a radix tree that its walks can reach.
#pragma once

#include "kith/buffer/algorithms/gather.hpp"
#include "kith/distributed/detail/shipment.hpp"
#include "kith/radixtree.hpp"

namespace kith {

/// A cut of another rank's tree, in the context's memory.
template <MortonCode Code, Precision Real, Portable NodeValue, Portable ObjectValue>
struct RemoteTree {
  int rank;
  RadixTree<Code, Real> tree;
  Field<NodeValue> field;
  /// By the cut's own object ids.
  Field<ObjectValue> objects;
};

namespace detail {

/// For each other rank that has targets: the box round them all, then smaller ones that hold them.
template <class Real>
KITH_API std::vector<Parcel> exchange_target_boxes(Context& context, const Communicator& world,
                                                   const PointsView<Real>& targets);

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Returns cuts of the other ranks' trees, with their fields and the values of their objects, for
/// walks from this rank's `targets`. `opens(node, box)` runs in kernels, and says whether a walk
/// from anywhere in `box` may accept a node of this rank's tree. The other nodes become stubs.
template <MortonCode Code, Precision Real, Portable NodeValue, Viewable Objects,
          PointsOf<Real> Targets, std::predicate<RadixNode<Code, Real>, Box<Real>> Opens>
[[nodiscard]] auto exchange_cuts(Context& context, const Communicator& world,
                                 const RadixTree<Code, Real>& tree, const Field<NodeValue>& field,
                                 const Objects& objects, const Targets& targets,
                                 const Opens& opens) {
  std::vector<detail::Parcel> parcels =
      detail::exchange_target_boxes(context, world, view_points(targets));
  world.together([&] {
    detail::check_per_point("objects", view_of(objects).size(), tree.size());
    detail::check_per_point("field", field.values().size(), tree.node_count(), field.width());
    if (tree.node_count() == 0) parcels.clear();
    for (detail::Parcel& parcel : parcels) {
      const Buffer<std::byte> stored = upload(context, parcel.bytes);
      const auto boxes = detail::view_as<const Box<Real>>(stored.view());
      const auto top = cut_where(context, tree, [opens, boxes](const RadixNode<Code, Real>& node) {
        if (!opens(node, boxes[0])) return false;
        for (std::size_t k = 1; k < boxes.size(); ++k)
          if (opens(node, boxes[k])) return true;
        return false;
      });
      parcel.bytes.clear();
      serialise(top.tree, parcel.bytes);
      serialise(gather(context, field, top.node_map), parcel.bytes);
      serialise(gather(context, objects, top.objects), parcel.bytes);
    }
  });

  parcels = detail::exchange_parcels(world, parcels);
  std::vector<RemoteTree<Code, Real, NodeValue, ElementOf<Objects>>> remote;
  world.together([&] {
    for (const detail::Parcel& parcel : parcels) {
      std::span<const std::byte> stream = parcel.bytes;
      auto top = read_tree<Code, Real>(context, stream);
      auto of_nodes = read_field<NodeValue>(context, stream, top.node_count());
      auto of_objects = read_field<ElementOf<Objects>>(context, stream, top.size());
      remote.push_back({parcel.rank, std::move(top), std::move(of_nodes), std::move(of_objects)});
    }
  });
  return remote;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
