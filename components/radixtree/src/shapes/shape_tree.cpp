#include "kith/radixtree/shapes/shape_tree.hpp"

#include "kith/radixtree/shapes/detail/tuning.hpp"
#include "shapes/survey.hpp"

namespace kith::detail {
namespace {

template <Precision Real>
struct MeshTriangles {
  Mesh<Real> mesh;

  std::size_t size() const { return mesh.corners.size(); }

  KITH_INLINE Triangle<Real> operator[](std::size_t i) const {
    const std::array<Index, 3> corners = mesh.corners[i];
    if (std::max({corners[0], corners[1], corners[2]}) >= mesh.vertices.size())
      return {{std::numeric_limits<Real>::quiet_NaN()}};
    return {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]};
  }

  KITH_INLINE void expect(std::size_t i) const { __builtin_prefetch(mesh.corners.data() + i); }

  [[noreturn]] void refuse(Context&, std::size_t i) const {
    const std::array<Index, 3> corners = download(mesh.corners.slice(i, 1)).front();
    for (const Index corner : corners)
      if (corner >= mesh.vertices.size())
        throw std::invalid_argument(describe("kith: triangles[", i, "] names vertex ",
                                             static_cast<std::int32_t>(corner), " but there are ",
                                             mesh.vertices.size(), " vertices"));
    throw std::invalid_argument(describe("kith: triangles[", i, "] ", fault_of(Triangle<Real>{}),
                                         ", among vertices ", corners[0], ", ", corners[1], " and ",
                                         corners[2]));
  }
};

template <ItemSource S, Shape Object>
struct ShapeFiller {
  S source;
  Object* slots;
  bool* all_valid;

  KITH_INLINE void expect(Index item) const { source.expect(item); }
  KITH_INLINE Object load(Index item) const { return source[item]; }
  KITH_INLINE void store(Index slot, Index, const Object& object) const {
    slots[slot] = object;
    if (!is_valid(object)) atomic_store(all_valid, false);
  }
};

/// Fills new arrays, so that bad objects leave the old ones as they were.
template <ItemSource S, Shape Object>
void fit_source(Context& context, const S& source, std::string_view name, Fitting fitting,
                ShapeStorage<Object>& tree) {
  const Index count = checked_count(source.size(), name);
  if (fitting == Fitting::refit && count != tree.slots.size())
    throw std::invalid_argument(describe("kith::Tree::refit: '", name, "' has ", count,
                                         " elements but the tree has ", tree.slots.size()));
  if (count == 0) return;
  if (fitting == Fitting::build) {
    const auto places = checked_places(context, source);
    tree.hierarchy = arrange(context, view_points(places.points), places.bounds, shapes_per_leaf);
  }
  decltype(tree.nodes) nodes(context, tree.hierarchy.node_ids());
  Buffer<Object> slots(context, count);
  Readback<bool> all_valid(context, true);
  const auto reach = [slot = slots.data()](Index i)
                         KITH_INLINE_LAMBDA { return reach_of(slot[i]); };
  fit(context, tree.hierarchy, ShapeFiller<S, Object>{source, slots.data(), all_valid.slot()},
      BoxFitter{nodes.data(), tree.hierarchy.linker(), reach});
  if (!all_valid.get()) check_each(context, source);  // throws, and names the object
  tree.nodes = std::move(nodes);
  tree.slots = std::move(slots);
}

}  // namespace

template <class Object>
void fit_shapes(Context& context, View<const Object> objects, Fitting fitting,
                ShapeStorage<Object>& tree) {
  constexpr std::string_view name = "objects";
  const auto staged = stage_input(context, objects, name);
  fit_source(context, Elements<Object>{staged.view(), name}, name, fitting, tree);
}

template <class Real>
void fit_shapes(Context& context, const Mesh<Real>& mesh, Fitting fitting,
                ShapeStorage<Triangle<Real>>& tree) {
  const auto vertices = stage(context, mesh.vertices, "vertices");
  const auto corners = stage_input(context, mesh.corners, "triangles");
  fit_source(context, MeshTriangles<Real>{{vertices.view(), corners.view()}}, "triangles", fitting,
             tree);
}

void check_tree_device(const Context& context, Device location) {
  if (location != context.device())
    throw std::invalid_argument(describe("kith: the tree is on '", location.name(),
                                         "' but the context runs on '", context.device().name(),
                                         "'"));
}

template KITH_API void fit_shapes(Context&, View<const Sphere<float>>, Fitting,
                                  ShapeStorage<Sphere<float>>&);
template KITH_API void fit_shapes(Context&, View<const Sphere<double>>, Fitting,
                                  ShapeStorage<Sphere<double>>&);
template KITH_API void fit_shapes(Context&, View<const Box<float>>, Fitting,
                                  ShapeStorage<Box<float>>&);
template KITH_API void fit_shapes(Context&, View<const Box<double>>, Fitting,
                                  ShapeStorage<Box<double>>&);
template KITH_API void fit_shapes(Context&, View<const Triangle<float>>, Fitting,
                                  ShapeStorage<Triangle<float>>&);
template KITH_API void fit_shapes(Context&, View<const Triangle<double>>, Fitting,
                                  ShapeStorage<Triangle<double>>&);
template KITH_API void fit_shapes(Context&, const Mesh<float>&, Fitting,
                                  ShapeStorage<Triangle<float>>&);
template KITH_API void fit_shapes(Context&, const Mesh<double>&, Fitting,
                                  ShapeStorage<Triangle<double>>&);

}  // namespace kith::detail
