// Builds a radix tree, computes a field, walks it, and sends a cut of it through a stream.
// With a file name it also writes the tree for ParaView.
#include <iostream>
#include <kith/radixtree.hpp>
#include <vector>

int main(int argc, char** argv) {
  using kith::Index;
  kith::Context context;  // the default device, else the host
  const std::vector<kith::Vec3<float>> points{{4, 4, 0}, {0, 0, 4}, {6, 4, 4}, {0, 2, 0}, {6, 2, 0},
                                              {0, 0, 4}, {4, 6, 0}, {2, 0, 0}, {0, 2, 4}};

  using Tree = kith::RadixTree<std::uint32_t, float>;
  const Tree tree(context, {.low = {0, 0, 0}, .high = {8, 8, 8}}, points, {.reduction = 1});
  const auto counts = kith::make_field(
      context, tree, [](kith::View<const Index> objects) { return objects.size(); }, std::plus{});
  kith::print_field(std::cout, tree, counts);

  const kith::Box<float> query{.low = {5, 1, 1}, .high = {7, 5, 2}};
  const auto is_near = [query](const Tree::Node& node) { return node.meets(query); };
  kith::Buffer<std::size_t> totals(context, 2);
  const auto walk = [=, view = tree.view(), count = counts.view(), out = totals.data()](int) {
    out[0] = out[1] = 0;
    view.walk_objects(
        is_near, [&](Index /*object*/) { out[0] += 1; },               // 3 objects are near
        [&](const Tree::Node& node) { out[1] += count[node.id()]; });  // and 6 are not
  };
  kith::for_each(context, 1, walk);

  const auto top = kith::cut_where(context, tree, is_near);
  std::vector<std::byte> message;
  kith::serialise(top.tree, message);
  kith::serialise(kith::gather(context, counts, top.node_map), message);
  kith::serialise(kith::gather(context, points, top.objects), message);

  std::span<const std::byte> stream = message;
  const auto their_tree = kith::read_tree<std::uint32_t, float>(context, stream);
  const auto their_counts = kith::read_field<std::size_t>(context, stream, their_tree.node_count());
  const auto their_points = kith::read_field<kith::Vec3<float>>(context, stream, their_tree.size());

  if (argc > 1) {
    kith::write_vtk(argv[1], tree, {{"objects", counts}});
  }

  const bool right = kith::download(totals) == std::vector<std::size_t>{3, 6} &&
                     kith::equal(context, their_tree, top.tree) &&
                     kith::download(their_counts.values())[0] == points.size() &&
                     kith::download(their_points.values())[0] == points[4];
  return right ? 0 : 1;
}
