#include "embree_peer.hpp"

#include <embree3/rtcore.h>

#include <cstring>
#include <numeric>

#include "support/harness.hpp"

namespace kith::benchmarks {
namespace {

using EmbreeScene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

EmbreeScene embree_scene(const std::vector<Triangle<float>>& triangles) {
  static RTCDeviceTy* const device = rtcNewDevice("threads=1");
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  const std::size_t vertices = 3 * triangles.size();
  std::memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                      sizeof(Vec3<float>), vertices),
              triangles.data(), vertices * sizeof(Vec3<float>));
  auto* const corners = static_cast<Index*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(Index), triangles.size()));
  std::iota(corners, corners + vertices, 0);
  rtcCommitGeometry(geometry);
  EmbreeScene scene(rtcNewScene(device), &rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  rtcAttachGeometry(scene.get(), geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene.get());
  return scene;
}

bool embree_hits(RTCScene scene, const Ray<float>& ray, bool any_hit) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  RTCRayHit query;
  query.ray = {ray.origin[0],
               ray.origin[1],
               ray.origin[2],
               ray.t_min,
               ray.direction[0],
               ray.direction[1],
               ray.direction[2],
               0,
               ray.t_max,
               ~0U,
               0,
               0};
  if (any_hit) {
    rtcOccluded1(scene, &context, &query.ray);
    return query.ray.tfar < 0;
  }
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene, &context, &query);
  return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

}  // namespace

void time_embree_build(benchmark::State& state, const std::vector<Triangle<float>>& triangles) {
  measure(state, [&] { embree_scene(triangles); }, 1);
}

void time_embree_rays(benchmark::State& state, const std::vector<Triangle<float>>& triangles,
                      const std::vector<Ray<float>>& rays, bool any_hit) {
  const EmbreeScene scene = embree_scene(triangles);
  Index hits = 0;
  measure(state, [&] {
    hits = 0;
    for (const Ray<float>& ray : rays) hits += embree_hits(scene.get(), ray, any_hit) ? 1 : 0;
  });
  state.counters["hits"] = hits;
}

}  // namespace kith::benchmarks
