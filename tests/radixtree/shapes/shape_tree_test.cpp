// Building and refitting trees of shapes, and what they refuse.
#include "scenes.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(ShapeTree, HoldsNoneOrOne) {
  const std::vector<Ray<float>> rays{{{}, {1, 0, 0}}};
  on_every_target([&](Context& context) {
    for (const Index count : {0, 1}) {
      Tree tree(context, std::vector<Sphere<float>>(count));
      tree.refit(context, std::vector<Sphere<float>>(count, {{3, 0, 0}, 1}));
      EXPECT_EQ(tree.size(), count);
      const HitTable<float> expected{std::vector<Hit<float>>(count, {.t = 2, .object = 0})};
      EXPECT_EQ(hits_in(context, find_first_hits(context, rays, tree)), expected);
      EXPECT_EQ(table_of(find_overlaps(context, tree)), Table(count));
    }
  });
}

TEST(ShapeTree, RefitsToAnyPlacesWithoutAllocating) {
  auto scene = RandomScene<float>::plain(9);
  const auto before = scene.shapes<Box<float>>(1000, 0.1);
  const auto after = scene.shapes<Box<float>>(1000, 0.1);
  const Table expected = overlaps_by_brute_force(after, after, ListKind::half);
  on_every_target([&](Context& context) {
    Tree tree(context, before);
    const auto moved = upload(context, after);
    tree.refit(context, before);
    const std::size_t allocations = context.pool()->usage().allocations;
    tree.refit(context, moved);
    EXPECT_EQ(context.pool()->usage().allocations, allocations);
    EXPECT_EQ(sorted(table_of(find_overlaps(context, tree))), expected);
  });
}

TEST(ShapeTree, AMeshGivesTheTreeOfItsTriangles) {
  auto scene = RandomScene<float>::plain(10);
  const auto vertices = scene.shapes<Vec3<float>>(50);
  std::vector<std::array<int, 3>> corners(200);
  std::vector<Triangle<float>> triangles;
  for (auto& three : corners) {
    for (int& corner : three) corner = static_cast<int>(scene.below(vertices.size()));
    triangles.push_back({vertices[three[0]], vertices[three[1]], vertices[three[2]]});
  }
  const auto rays = scene.rays(100, triangles);
  const auto expected = hits_by_brute_force(rays, triangles);
  on_every_target([&](Context& context) {
    Tree tree(context, scene.shapes<Vec3<float>>(50), upload(context, corners));
    tree.refit(context, upload(context, vertices), corners);
    EXPECT_TRUE(hits_in(context, find_all_hits(context, rays, tree)) == expected);
  });
}

TEST(ShapeTree, AFarOutlierLeavesWalksShort) {
  auto scene = RandomScene<float>::plain(11);
  auto leaves = scene.shapes<Triangle<float>>(4000, 0.02);
  const auto rays = scene.rays(50, leaves);
  leaves.push_back({{3e30F, 3e30F, -3e30F}, {3e30F, 3.1e30F, -3e30F}, {3.1e30F, 3e30F, -3e30F}});
  const auto expected = first_of_each(hits_by_brute_force(rays, leaves));
  on_every_target([&](Context& context) {
    const Tree tree(context, leaves);
    EXPECT_TRUE(hits_in(context, find_first_hits(context, rays, tree)) == expected);
    if (!context.is_host()) return;
    Index asked = 0;
    for (const Ray<float>& ray : rays) {
      const auto meets = [&, slabs = detail::Slabs(tree.view().nodes, ray)](const auto& node) {
        ++asked;
        return slabs.meets(node);
      };
      detail::traverse(tree.view().nodes, meets, [](const auto&) {});
    }
    EXPECT_LT(asked, 200 * rays.size());
  });
}

TEST(ShapeTree, NamesTheFirstBadObjectAndStaysUsable) {
  const auto good = RandomScene<float>::plain(12).shapes<Sphere<float>>(300, 0.1);
  const Table expected = overlaps_by_brute_force(good, good, ListKind::half);
  on_every_target([&](Context& context) {
    Tree tree(context, good);
    for (const Sphere<float> fault :
         {Sphere<float>{{0, not_a_number, 0}, 1}, {{}, -1}, {{}, not_a_number}, {{}, 1e19F}}) {
      std::vector<Sphere<float>> bad(good.size());
      bad[70] = bad[299] = fault;
      EXPECT_THAT([&] { return Tree(context, bad).size(); }, is_refused("objects[70] has"));
      EXPECT_THAT([&] { tree.refit(context, bad); }, is_refused("objects[70] has"));
    }
    EXPECT_THAT([&] { tree.refit(context, std::vector<Sphere<float>>(2)); },
                is_refused("has 2 elements but the tree has 300"));
    EXPECT_EQ(sorted(table_of(find_overlaps(context, tree))), expected);
  });
}

TEST(ShapeTree, RefusesBadMeshesAndQueries) {
  using Corners = std::vector<std::array<int, 3>>;
  const std::vector<Vec3<float>> vertices{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {not_a_number, 0, 0}};
  on_every_target([&](Context& context) {
    const auto build = [&](int corner) {
      return [&, corner] {
        return Tree(context, vertices, Corners{{0, 1, 2}, {0, corner, 2}}).size();
      };
    };
    EXPECT_THAT(build(4), is_refused("triangles[1] names vertex 4 but there are 4"));
    EXPECT_THAT(build(-1), is_refused("triangles[1] names vertex -1"));
    EXPECT_THAT(build(3), is_refused("triangles[1] has a vertex that is NaN"));

    const Tree tree(context, std::vector<Sphere<float>>(3));
    const std::vector<Box<float>> boxes{{}, {{0, 1, 0}, {1, 0, 1}}};
    EXPECT_THAT([&] { return find_overlaps(context, boxes, tree); }, is_refused("queries[1] has"));
    for (const Ray<float> fault :
         {Ray<float>{}, {{not_a_number}, {1}}, {{}, {1}, -1}, {{}, {1}, 0, not_a_number}}) {
      const std::vector<Ray<float>> rays{{{}, {1}}, fault};
      EXPECT_THAT([&] { return find_first_hits(context, rays, tree); }, is_refused("rays[1] has"));
    }
    if (context.is_host()) return;
    EXPECT_THAT([&] { return find_overlaps(contexts().front(), tree); },
                is_refused("the tree is on"));
  });
}

}  // namespace
}  // namespace kith::testing
