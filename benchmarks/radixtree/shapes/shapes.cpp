// Trees of shapes: builds, refits, rays and overlaps. A batch's time includes checking and sorting
// its queries.
#include "shapes.hpp"

#include <kith/radixtree/shapes.hpp>

#include "embree_peer.hpp"
#include "support/harness.hpp"
#include "support/workload.hpp"

namespace kith::benchmarks {
namespace {

template <std::invocable Make>
void add_builds(const std::string& name, const Make& make) {
  add_on_every_target("shapes-build/" + name, [=](benchmark::State& state, Context& context) {
    const auto objects = upload(context, make());
    measure(state, [&] { const Tree tree(context, objects); });
  });
  add_on_every_target("shapes-refit/" + name, [=](benchmark::State& state, Context& context) {
    const auto objects = upload(context, make());
    Tree tree(context, objects);
    measure(state, [&] { tree.refit(context, objects); });
  });
}

void time_rays(benchmark::State& state, Context& context,
               const std::vector<Triangle<float>>& triangles, Rays kind, bool any_hit) {
  const Tree tree(context, triangles);
  const auto rays = upload(context, rays_of(kind));
  Buffer<Index> hits(context, rays.size());
  const auto store = [out = hits.data()](Index i, const Hit<float>& hit) { out[i] = hit ? 1 : 0; };
  measure(state, [&] {
    if (any_hit)
      for_each_any_hit(context, rays, tree, store);
    else
      for_each_first_hit(context, rays, tree, store);
  });
  state.counters["hits"] = sum(context, hits);
}

void add_triangles(Scene scene, std::size_t count) {
  const std::string name = describe(scene == Scene::mesh ? "mesh/" : "leaves/", count);
  const auto make = [=] { return triangles_of(scene, count); };
  add_builds(name, make);
#ifdef KITH_HAS_EMBREE
  add_peer("shapes-build/" + name, "embree",
           [=](benchmark::State& state) { time_embree_build(state, make()); });
#endif
  for (const bool any_hit : {false, true})
    for (const Rays kind : {Rays::coherent, Rays::incoherent}) {
      const std::string job = describe(any_hit ? "any-hit-" : "first-hit-",
                                       kind == Rays::coherent ? "coherent/" : "incoherent/", name);
      add_on_every_target(job, [=](benchmark::State& state, Context& context) {
        time_rays(state, context, make(), kind, any_hit);
      });
#ifdef KITH_HAS_EMBREE
      add_peer(job, "embree", [=](benchmark::State& state) {
        time_embree_rays(state, make(), rays_of(kind), any_hit);
      });
#endif
    }
}

/// Each touches 12 others.
std::vector<Sphere<float>> spheres_of(const Workload& workload) {
  const auto centres = interleaved_points(workload.coordinates<float>().data(), workload.points);
  std::vector<Sphere<float>> spheres(centres.size());
  const auto radius = static_cast<float>(workload.cutoff_for(12) / 2);
  for (Index i = 0; i < centres.size(); ++i) spheres[i] = {centres[i], radius};
  return spheres;
}

void add_spheres(const Workload& workload) {
  const std::string name = "spheres-" + workload.name();
  add_builds(name, [=] { return spheres_of(workload); });
  add_on_every_target("self-overlap/" + name, [=](benchmark::State& state, Context& context) {
    const Tree tree(context, spheres_of(workload));
    Offset entries = 0;
    measure(state, [&] { entries = find_overlaps(context, tree).entries(); }, 1);
    state.counters["entries"] = static_cast<double>(entries);
  });
  add_on_every_target("box-overlap/" + name, [=](benchmark::State& state, Context& context) {
    const auto spheres = spheres_of(workload);
    const Tree tree(context, spheres);
    std::vector<Box<float>> boxes(spheres.size());
    std::ranges::transform(spheres, boxes.begin(), [](const auto& ball) { return box_of(ball); });
    const auto queries = upload(context, boxes);
    Offset entries = 0;
    measure(state, [&] { entries = find_overlaps(context, queries, tree).entries(); }, 1);
    state.counters["entries"] = static_cast<double>(entries);
  });
}

}  // namespace

void add_shape_benchmarks() {
  for (const std::size_t count : {10000, 1000000}) {
    add_triangles(Scene::mesh, count);
    add_triangles(Scene::leaves, count);
    add_spheres({clouds::Kind::uniform, count});
  }
}

}  // namespace kith::benchmarks
