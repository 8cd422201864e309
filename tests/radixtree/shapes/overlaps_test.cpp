// Overlaps with queries, within a tree and between trees, against brute force.
#include "kith/radixtree/points.hpp"
#include "scenes.hpp"
#include "support/property.hpp"

namespace kith::testing {
namespace {

template <Shape Query, Shape Object>
void check_random_overlaps() {
  check_property(
      [] {
        RandomScene<PrecisionOf<Query>> scene(any_seed());
        const auto count = [&] { return scene.below(scene.one_in(3) ? 6 : 200); };
        const auto queries = scene.template shapes<Query>(count());
        const auto objects = scene.template shapes<Object>(count());
        const Table found = same_on_every_target([&](Context& context) {
          const Tree tree(context, objects);
          NeighbourList list = find_overlaps(context, queries, tree);
          EXPECT_EQ(table_of(find_overlaps(context, Tree(context, queries), tree)), table_of(list));
          return list;
        });
        RC_ASSERT(sorted(found) == overlaps_by_brute_force(queries, objects));
        const Table within = same_on_every_target(
            [&](Context& context) { return find_overlaps(context, Tree(context, objects)); });
        RC_ASSERT(sorted(within) == overlaps_by_brute_force(objects, objects, ListKind::half));
      },
      30);
}

TEST(Overlaps, MatchBruteForce) {
  check_random_overlaps<Box<float>, Sphere<float>>();
  check_random_overlaps<Sphere<double>, Triangle<double>>();
  check_random_overlaps<Triangle<float>, Box<float>>();
}

TEST(Overlaps, TreesOfPointsTakePart) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    RandomScene<float> scene(seed);
    const auto points = scene.shapes<Vec3<float>>(100 * seed);
    const auto boxes = scene.shapes<Box<float>>(100);
    const auto balls = scene.shapes<Sphere<float>>(100);
    on_every_target([&](Context& context) {
      const Tree tree(context, points);
      EXPECT_EQ(sorted(table_of(find_overlaps(context, boxes, tree))),
                overlaps_by_brute_force(boxes, points));
      EXPECT_EQ(sorted(table_of(find_overlaps(context, tree, Tree(context, balls)))),
                overlaps_by_brute_force(points, balls));
    });
  }
}

/// Each sphere is put at the sum of the radii from the last, so that rounding decides.
TEST(Overlaps, SpheresFollowTheSumRule) {
  auto scene = RandomScene<float>::plain(7);
  auto balls = scene.shapes<Sphere<float>>(600, 0.05);
  for (Index i = 1; i < balls.size(); i += 2) {
    const Vec3<float> way = i % 4 == 1 ? Vec3<float>{1, 0, 0} : unit_vector(balls[i].centre);
    balls[i].centre = moved_along(balls[i - 1].centre, way, balls[i - 1].radius + balls[i].radius);
  }
  balls.push_back({{0, 0, 0}, 0});
  balls.push_back({{1e-25F, 0, 0}, 0});  // the square of this distance is 0
  Table expected(balls.size());
  for (Index i = 0; i < balls.size(); ++i)
    for (Index j = i + 1; j < balls.size(); ++j)
      if (in_range(balls[i].centre, balls[j].centre, balls[i].radius + balls[j].radius))
        expected[i].push_back(j);
  on_every_target([&](Context& context) {
    const NeighbourList list = find_overlaps(context, Tree(context, balls));
    EXPECT_EQ(list.kind(), ListKind::half);
    EXPECT_EQ(list.method(), Method::tree);
    EXPECT_EQ(sorted(table_of(list)), expected);
  });
}

/// Tells apart rows that differ in order.
KITH_INLINE void add_to_digest(Offset& digest, Index j) { digest = digest * 1000003 + j + 1; }

std::vector<Offset> digests_of(const NeighbourList& list, std::size_t most = most_points) {
  std::vector<Offset> digests;
  for (const auto& row : table_of(list)) {
    Offset& digest = digests.emplace_back();
    for (Index k = 0; k < std::min(row.size(), most); ++k) add_to_digest(digest, row[k]);
  }
  return digests;
}

TEST(Overlaps, CallbacksAndKernelsSeeRowsInOrder) {
  auto scene = RandomScene<float>::plain(8);
  const auto balls = scene.shapes<Sphere<float>>(detail::fewest_objects_to_sort_for, 0.03);
  const auto boxes = scene.shapes<Box<float>>(detail::fewest_queries_to_sort, 0.05);
  on_every_target([&](Context& context) {
    const Tree tree(context, balls);
    const auto queries = upload(context, boxes);
    const auto digests = [&](std::size_t rows, const auto& run) {
      auto out = upload(context, std::vector<Offset>(rows));
      run([digest = out.data()](Index i, Index j) { add_to_digest(digest[i], j); });
      return download(out);
    };
    const NeighbourList list = find_overlaps(context, queries, tree);
    EXPECT_GT(list.entries(), 10000);
    EXPECT_TRUE(digests_of(list) == digests(boxes.size(), [&](const auto& add) {
                  for_each_overlap(context, queries, tree, add);
                }));
    EXPECT_TRUE(
        digests_of(find_overlaps(context, tree)) ==
        digests(balls.size(), [&](const auto& add) { for_each_overlap(context, tree, add); }));
    EXPECT_TRUE(digests_of(list, 1) == digests(boxes.size(), [&](const auto& add) {
                  for_each(context, list.size(),
                           [add, view = tree.view(), box = queries.data()](Index i) {
                             view.for_each_overlap(box[i], [&](Index j) {
                               add(i, j);
                               return false;
                             });
                           });
                }));
  });
}

TEST(Overlaps, ListsThatCannotFitAreRefused) {
  // The first would take minutes to count; the second is too short to be sampled.
  for (const std::size_t count : {100000, 10000})
    for (const Device device : {Device::host(), default_device()}) {
      Context context({.device = device, .memory_limit = 32 << 20});
      const std::vector<Sphere<float>> balls(count, {{1, 2, 3}, 1});
      const Tree tree(context, balls);
      EXPECT_THROW(std::ignore = find_overlaps(context, tree), OutOfMemory);
      EXPECT_EQ(find_overlaps(context, std::vector{box_of(balls[0])}, tree).entries(), count);
    }
}

}  // namespace
}  // namespace kith::testing
