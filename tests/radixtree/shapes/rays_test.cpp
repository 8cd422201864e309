// Rays through trees: every form of query against brute force, and closed meshes.
#include <numbers>

#include "scenes.hpp"
#include "support/property.hpp"

namespace kith::testing {
namespace {

template <Precision Real>
bool has_one_of_each_row(const HitTable<Real>& some, const HitTable<Real>& all) {
  return std::ranges::equal(some, all, [](const auto& one, const auto& row) {
    return row.empty() ? one.empty() : one.size() == 1 && std::ranges::count(row, one[0]) == 1;
  });
}

template <Shape T, class Filter = EveryHit>
void expect_brute_force_hits(const std::vector<Ray<PrecisionOf<T>>>& rays,
                             const std::vector<T>& shapes, const Filter& keep = {}) {
  const auto all = hits_by_brute_force(rays, shapes, keep);
  std::optional<HitTable<PrecisionOf<T>>> any_on_first_target;
  on_every_target([&](Context& context) {
    const Tree tree(context, shapes);
    EXPECT_TRUE(hits_in(context, find_all_hits(context, rays, tree, keep)) == all);
    EXPECT_EQ(find_all_hits(context, rays, tree, keep).method(), Method::tree);
    EXPECT_TRUE(hits_in(context, find_first_hits(context, rays, tree, keep)) == first_of_each(all));
    const auto any = hits_in(context, find_any_hits(context, rays, tree, keep));
    EXPECT_TRUE(has_one_of_each_row(any, all));
    if (!any_on_first_target) any_on_first_target = any;
    EXPECT_TRUE(any == any_on_first_target);
  });
}

template <Shape T>
void check_random_rays() {
  check_property(
      [] {
        RandomScene<PrecisionOf<T>> scene(any_seed());
        const auto shapes = scene.template shapes<T>(scene.below(scene.one_in(3) ? 6 : 200));
        expect_brute_force_hits(scene.rays(scene.below(200), shapes), shapes);
        RC_ASSERT(!::testing::Test::HasFailure());
      },
      30);
}

TEST(Rays, MatchBruteForce) {
  check_random_rays<Triangle<float>>();
  check_random_rays<Triangle<double>>();
  check_random_rays<Sphere<float>>();
  check_random_rays<Box<float>>();
}

/// A wall that is far longer than it is far away rounds by more than any share of t.
TEST(Rays, NoNodeLosesAHitOnALongTriangle) {
  const std::vector<Triangle<float>> wall{{{1, 1, -3e4F}, {1, 1, 5e4F}, {2, 0, 0}}};
  std::vector<Ray<float>> rays;
  for (int step = -500; step < 500; ++step)
    rays.push_back({{}, {0.7F, 0.7F + 2e-6F * static_cast<float>(step), 1}});
  expect_brute_force_hits(rays, wall);
}

TEST(Rays, FiltersSeeTheCallersNumbers) {
  auto scene = RandomScene<float>::plain(4);
  const auto leaves = scene.shapes<Triangle<float>>(300);
  std::vector<Ray<float>> rays;
  rays.reserve(leaves.size());
  for (const auto& leaf : leaves) rays.push_back({leaf.a, normal_of(leaf)});
  expect_brute_force_hits(rays, leaves,
                          [](Index i, const Hit<float>& hit) { return hit.object != i; });
}

TEST(Rays, CallbacksAndKernelsSeeWhatListsHold) {
  auto scene = RandomScene<double>::plain(5);
  const auto balls = scene.shapes<Sphere<double>>(200, 0.1);
  const auto rays = scene.rays(300, balls);
  const auto all = hits_by_brute_force(rays, balls);
  struct Seen {
    Hit<double> first, any, second;
    std::array<Hit<double>, 32> all;
    Index count = 0;
  };
  on_every_target([&](Context& context) {
    const Tree tree(context, balls);
    auto seen = upload(context, std::vector<Seen>(rays.size()));
    Seen* const out = seen.data();
    for_each_first_hit(context, rays, tree, [=](Index i, Hit<double> hit) { out[i].first = hit; });
    for_each_any_hit(context, rays, tree, [=](Index i, Hit<double> hit) { out[i].any = hit; });
    for_each_hit(context, rays, tree,
                 [=](Index i, Hit<double> hit) { out[i].all[out[i].count++] = hit; });
    const auto resident = upload(context, rays);
    for_each(context, rays.size(), [=, view = tree.view(), ray = resident.data()](std::size_t i) {
      out[i].second = view.first_hit(ray[i], AllBut{out[i].first.object});
    });
    const auto results = download(seen);
    for (Index i = 0; i < rays.size(); ++i) {
      const Seen& result = results[i];
      std::vector row(result.all.begin(), result.all.begin() + result.count);
      EXPECT_EQ(result.any, result.all[0]);
      sort_by_t(row);
      EXPECT_EQ(row, all[i]);
      row.resize(2);
      EXPECT_EQ(row, (std::vector{result.first, result.second}));
    }
  });
}

/// A lumpy ball with a vertex at each pole, away from the origin.
struct LumpyBall {
  static constexpr Index rings = 48;
  static constexpr Vec3<float> middle{3, -70, 0.3F};
  std::vector<Vec3<float>> vertices;
  std::vector<std::array<Index, 3>> triangles;

  LumpyBall() {
    for (Index ring = 0; ring <= rings; ++ring)
      for (Index step = 0; step < rings; ++step) {
        const float down = std::numbers::pi_v<float> * static_cast<float>(ring) / rings;
        const float round = 2 * std::numbers::pi_v<float> * static_cast<float>(step) / rings;
        const float out = ring == rings ? 0 : std::sin(down);
        vertices.push_back(
            moved_along(middle, {out * std::cos(round), out * std::sin(round), std::cos(down)},
                        1 + 0.02F * out * std::sin(5 * round)));
        if (ring == rings) continue;
        const Index here = ring * rings + step;
        const Index beside = ring * rings + (step + 1) % rings;
        triangles.push_back({here, here + rings, beside + rings});
        triangles.push_back({here, beside + rings, beside});
      }
  }
};

TEST(Rays, NoneEscapesAClosedMesh) {
  const LumpyBall ball;
  std::vector<Ray<float>> rays;
  for (const auto& offset : RandomScene<float>::plain(6).shapes<Vec3<float>>(2)) {
    const Vec3<float> origin = moved_along(LumpyBall::middle, offset, rays.empty() ? 0 : 0.4F);
    for (const auto& [a, b, c] : ball.triangles)
      for (const auto& [end, share] : {std::pair(b, 0.0F), {b, 0.5F}, {c, 0.3F}}) {
        const Vec3<float> edge = vector_between(ball.vertices[a], ball.vertices[end]);
        rays.push_back(
            {origin, moved_along(vector_between(origin, ball.vertices[a]), edge, share)});
      }
  }
  ASSERT_GE(rays.size(), detail::fewest_queries_to_sort);
  ASSERT_GE(ball.triangles.size(), detail::fewest_objects_to_sort_for);
  same_on_every_target([&](Context& context) {
    const Tree tree(context, ball.vertices, ball.triangles);
    EXPECT_EQ(find_any_hits(context, rays, tree).entries(), rays.size());
    auto hits = to_host(context, find_first_hits(context, rays, tree));
    EXPECT_EQ(hits.entries(), rays.size());
    const auto is_astray = [&](Index i) {
      const auto [a, b, c] = ball.triangles[hits.indices()[i]];
      const Triangle<float> hit{ball.vertices[a], ball.vertices[b], ball.vertices[c]};
      return std::abs(hits.t()[i] - 1) > 1e-4 || intersect(rays[i], hit).t != hits.t()[i];
    };
    Index astray = 0;
    for (Index i = 0; i < hits.entries(); ++i) astray += is_astray(i) ? 1 : 0;
    EXPECT_EQ(astray, 0);
    return hits;
  });
}

/// Each sphere is half as large as the last, so the nearest lies below a hundred right turns.
TEST(Rays, TreesMayBeDeeperThanAnyStack) {
  std::vector<Sphere<float>> balls;
  for (int level = -50; level < 50; ++level)
    for (const float share : {1.0F, 1.1F, 1.2F, 1.3F, 1.4F})
      balls.push_back({{-std::ldexp(share, level), 0, 0}, std::ldexp(0.01F, level)});
  expect_brute_force_hits<Sphere<float>>(
      {{{}, {-1, 0, 0}}, {{}, {-1, 0, 0}, 1000}, {{-0x1p51F, 0, 0}, {1, 0, 0}}}, balls);
}

}  // namespace
}  // namespace kith::testing
