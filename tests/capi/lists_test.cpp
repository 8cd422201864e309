#include <cmath>
#include <set>

#include "capi/reference.hpp"

namespace kith::testing {
namespace {

template <class Real>
void expect_periodic_list(Session& session) {
  const Scene<Real> scene{draw<Real>(3 * 150, 1), {}, &skewed_slab};
  const kith_points points = session.points(scene.points);
  const kith_search search{.cutoff = 1.25,
                           .cell = scene.cell,
                           .contents = KITH_SHIFTS + KITH_SEPARATIONS + KITH_DISTANCES,
                           .order = KITH_BY_INDEX};
  ASSERT_OK(kith_find_neighbours(session.list, &points, nullptr, &search));
  const Links links = stored_links(session);
  ASSERT_EQ(links, scene.links(1.25));
  const kith_arrays arrays = arrays_of(session);
  ASSERT_EQ(arrays.type, points.type);
  const auto distances = session.get(static_cast<const Real*>(arrays.distances), arrays.entries);
  const auto apart = session.get(static_cast<const Real*>(arrays.separations), 3 * arrays.entries);
  for (std::size_t at = 0; at < links.size(); ++at) {
    ASSERT_EQ(distances[at], std::sqrt(static_cast<Real>(scene.square(links[at]))));
    ASSERT_EQ(apart[3 * at + 1], scene.separation(links[at], 1));
  }
}

TEST(Lists, PeriodicOnesHoldEverythingInEitherPrecision) {
  in_every_session([](Session& session) {
    expect_periodic_list<float>(session);
    expect_periodic_list<double>(session);
  });
}

TEST(Lists, FullHalfAndQueriesReplaceEachOther) {
  const Scene<float> scene{draw<float>(3 * 300, 2)};
  const Scene<float> probed{scene.points, draw<float>(3 * 70, 3)};
  in_every_session([&](Session& session) {
    const kith_points points = session.points(scene.points);
    const kith_points queries = session.points(probed.queries);
    kith_search search{.cutoff = 1};
    ASSERT_OK(kith_find_neighbours(session.list, &points, nullptr, &search));
    EXPECT_EQ(sorted_links(session), scene.links(1));
    EXPECT_EQ(sorted_links(session), scene.links(1)) << "when it is read again";
    EXPECT_EQ(arrays_of(session).distances, nullptr);
    ASSERT_OK(kith_find_neighbours(session.list, &points, &queries, &search));
    EXPECT_EQ(sorted_links(session), probed.links(1));
    search.half = 1;
    ASSERT_OK(kith_find_neighbours(session.list, &points, nullptr, &search));
    EXPECT_EQ(sorted_links(session), scene.links([](int i, int j) { return i < j ? 1 : -1; }));
    const kith_points none{.type = KITH_FLOAT};
    ASSERT_OK(kith_find_neighbours(session.list, &none, nullptr, &search));
    EXPECT_EQ(sorted_links(session), Links{});
  });
}

TEST(Lists, PointsMayBeStridedSeparateOrFlat) {
  Scene<double> scene{draw<double>(3 * 100, 4)};
  std::vector<double> padded;
  std::array<std::vector<double>, 2> axes;
  for (int i = 0; i < 100; ++i) {
    scene.points[3 * i + 2] = 0;
    padded.insert(padded.end(), {scene.points[3 * i], scene.points[3 * i + 1], 0, 1.0 * i});
    for (const int axis : {0, 1}) axes[axis].push_back(scene.points[3 * i + axis]);
  }
  scene.cell = &skewed_slab;
  in_every_session([&](Session& session) {
    const kith_cell flat{{{4, 0}, {1, 4}}};
    for (kith_points points :
         {kith_points{.x = session.put(padded), .stride = 4},
          kith_points{.x = session.put(padded), .stride = 4, .dimensions = 2},
          kith_points{.x = session.put(axes[0]), .y = session.put(axes[1]), .dimensions = 2}}) {
      points.count = 100;
      points.type = KITH_DOUBLE;
      points.memory = session.memory;
      const kith_search search{.cutoff = 0.5,
                               .cell = points.dimensions == 2 ? &flat : scene.cell,
                               .contents = KITH_SHIFTS};
      ASSERT_OK(kith_find_neighbours(session.list, &points, nullptr, &search));
      EXPECT_EQ(sorted_links(session), scene.links(0.5));
    }
  });
}

TEST(Lists, RadiiFollowEachRule) {
  const Scene<float> scene{draw<float>(3 * 200, 5)};
  const Scene<float> probed{scene.points, draw<float>(3 * 50, 6)};
  const auto r = draw<float>(200, 7, 16);
  const auto q = draw<float>(50, 8, 16);
  in_every_session([&](Session& session) {
    const kith_points points = session.points(scene.points);
    const kith_points queries = session.points(probed.queries);
    const auto found = [&](const kith_points* homes, const kith_search& search) {
      EXPECT_OK(kith_find_neighbours(session.list, &points, homes, &search));
      return sorted_links(session);
    };
    const float* const radii = session.put(r);
    const float* const query_radii = session.put(q);
    EXPECT_EQ(found(nullptr, {.radii = radii, .rule = KITH_RADII_GATHER}),
              scene.links([&](int i, int) { return r[i]; }));
    EXPECT_EQ(found(nullptr, {.radii = radii, .rule = KITH_RADII_MAX}),
              scene.links([&](int i, int j) { return std::max(r[i], r[j]); }));
    EXPECT_EQ(found(&queries, {.radii = radii, .query_radii = query_radii, .rule = KITH_RADII_SUM}),
              probed.links([&](int i, int j) { return q[i] + r[j]; }));
    EXPECT_EQ(found(&queries, {.query_radii = query_radii, .rule = KITH_RADII_GATHER}),
              probed.links([&](int i, int) { return q[i]; }));
  });
}

TEST(Lists, AnExclusionInEitherRowRemovesThePair) {
  constexpr int count = 80;
  constexpr int width = 12;
  const Scene<float> scene{draw<float>(3 * count, 9, 32)};
  in_every_session([&](Session& session) {
    std::set<std::pair<int, int>> bonded;
    std::vector<int64_t> offsets{session.first};
    std::vector<int32_t> packed;
    std::vector<int32_t> counts(count);
    std::vector<int32_t> padded(count * width, -99);
    for (int i = 0; i < count; ++i) {
      for (; counts[i] < i % (width + 1); ++counts[i]) {
        const int j = (7 * i + 37 * counts[i]) % count;
        bonded.insert({{i, j}, {j, i}});
        packed.push_back(padded[i * width + counts[i]] = j + session.first);
      }
      offsets.push_back(offsets.back() + counts[i]);
    }
    std::array<kith_exclusions*, 2> tables{};
    ASSERT_OK(kith_create_exclusions(session.context, count, session.put(offsets),
                                     std::ssize(packed), session.put(packed), session.memory,
                                     tables.data()));
    ASSERT_OK(kith_create_padded_exclusions(session.context, count, session.put(counts), width,
                                            session.put(padded), session.memory, &tables[1]));
    const Links expected =
        scene.links([&](int i, int j) { return bonded.contains({i, j}) ? -1 : 1; });
    ASSERT_LT(expected.size(), scene.links(1).size());
    const kith_points points = session.points(scene.points);
    for (kith_exclusions* table : tables) {
      const kith_search search{.cutoff = 1, .exclusions = table};
      ASSERT_OK(kith_find_neighbours(session.list, &points, nullptr, &search));
      EXPECT_EQ(sorted_links(session), expected);
      kith_destroy_exclusions(table);
    }
  });
}

Links closest_links(const Scene<double>& scene, std::size_t k, double within) {
  Links all = scene.links(within);
  std::ranges::sort(all, [&](const Link& a, const Link& b) {
    return std::tuple(a[0], scene.square(a), a) < std::tuple(b[0], scene.square(b), b);
  });
  Links closest;
  for (std::size_t at = 0; at < all.size(); ++at)
    if (at < k || all[at - k][0] != all[at][0]) closest.push_back(all[at]);
  return closest;
}

TEST(Nearest, PlainRowsFollowTheNumberingAtAnyK) {
  const Scene<double> scene{draw<double>(3 * 1100, 10), draw<double>(3 * 4, 11)};
  in_every_session([&](Session& session) {
    const kith_points points = session.points(scene.points);
    const kith_points queries = session.points(scene.queries);
    for (const int k : {5, 40, 1050}) {
      const kith_nearest nearest{.k = k};
      ASSERT_OK(kith_find_nearest(session.list, &points, &queries, &nearest));
      EXPECT_EQ(stored_links(session), closest_links(scene, k, 100));
    }
  });
}

TEST(Nearest, RowsAreTheClosestInOrder) {
  in_every_session([](Session& session) {
    for (const Scene<double>& scene : {Scene<double>{draw<double>(3 * 90, 10), {}, &skewed_slab},
                                       {draw<double>(3 * 90, 10), draw<double>(3 * 20, 11)}}) {
      const kith_nearest nearest{5, scene.cell != nullptr ? 0.0 : 1.0, scene.cell, KITH_SHIFTS};
      const Links expected = closest_links(scene, 5, nearest.within != 0 ? nearest.within : 2.5);
      const kith_points points = session.points(scene.points);
      const kith_points queries = session.points(scene.queries);
      ASSERT_OK(kith_find_nearest(session.list, &points, queries.count > 0 ? &queries : nullptr,
                                  &nearest));
      EXPECT_EQ(stored_links(session), expected);
    }
  });
}

}  // namespace
}  // namespace kith::testing
