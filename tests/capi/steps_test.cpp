#include "capi/reference.hpp"

namespace kith::testing {
namespace {

int step(Session& session, const std::vector<float>& coordinates, const kith_search& search,
         int when = KITH_REBUILD_IF_NEEDED) {
  const kith_points points = session.points(coordinates);
  int rebuilt = -1;
  EXPECT_OK(kith_update_neighbours(session.list, &points, &search, 0.5, when, &rebuilt));
  return rebuilt;
}

TEST(Steps, TheListCoversEveryStepAndKeepsItsArraysBetweenBuilds) {
  in_every_session([](Session& session) {
    Scene<float> scene{draw<float>(3 * 120, 20), {}, &skewed_slab};
    const kith_search search{
        .cutoff = 0.75, .cell = scene.cell, .contents = KITH_SHIFTS + KITH_DISTANCES};
    int builds = 0;
    kith_arrays before{};
    for (int time = 0; time < 12; ++time) {
      for (std::size_t i = 0; i < scene.points.size(); i += 6) {
        scene.points[i] += 0.0625F;
        if (scene.points[i] >= 4) scene.points[i] -= 4;
      }
      const int rebuilt = step(session, scene.points, search);
      builds += rebuilt;
      const kith_arrays arrays = arrays_of(session);
      if (rebuilt == 0) {
        EXPECT_TRUE(arrays.indices == before.indices && arrays.offsets == before.offsets);
      }
      before = arrays;
      const Links links = stored_links(session);
      const auto distances =
          session.get(static_cast<const float*>(arrays.distances), arrays.entries);
      Links in_range;
      for (std::size_t at = 0; at < links.size(); ++at)
        if (distances[at] <= 0.75F) in_range.push_back(links[at]);
      std::ranges::sort(in_range);
      ASSERT_EQ(in_range, scene.links(0.75)) << "at step " << time;
    }
    EXPECT_THAT(builds, ::testing::AllOf(::testing::Ge(2), ::testing::Le(4)));
  });
}

TEST(Steps, CallersMayAskFirstOrInsist) {
  in_every_session([](Session& session) {
    const kith_search search{.cutoff = 1};
    const std::vector<float> apart{0, 0, 0, 3, 0, 0};
    const std::vector<float> close{0, 0, 0, 1, 0, 0};
    EXPECT_EQ(step(session, apart, search, KITH_ONLY_ASK), 1);
    EXPECT_EQ(step(session, apart, search), 1);
    EXPECT_EQ(step(session, apart, search, KITH_ONLY_ASK), 0);
    EXPECT_EQ(step(session, apart, search, KITH_REBUILD_NOW), 1);
    EXPECT_EQ(stored_links(session), Links{});
    EXPECT_EQ(step(session, close, search, KITH_ONLY_ASK), 1);
    kith_arrays arrays{};
    EXPECT_FAILS(kith_get_arrays(session.list, KITH_HOST, &arrays), KITH_NOT_READY, "rebuild");
    EXPECT_EQ(step(session, close, search, KITH_REBUILD_NOW), 1);
    EXPECT_EQ(stored_links(session), (Links{{0, 1}, {1, 0}}));
  });
}

TEST(Steps, AnotherTableOfExclusionsRebuilds) {
  in_every_session([](Session& session) {
    const std::vector<float> row{0, 0, 0, 1, 0, 0, 2, 0, 0};
    for (const int partner : {0, 2}) {
      const std::array counts{0, 1, 0};
      const std::array indices{0, partner + session.first, 0};
      kith_exclusions* table = nullptr;
      ASSERT_OK(kith_create_padded_exclusions(session.context, 3, counts.data(), 1, indices.data(),
                                              KITH_HOST, &table));
      const kith_search search{.cutoff = 1, .exclusions = table, .half = 1};
      EXPECT_EQ(step(session, row, search), 1);
      EXPECT_EQ(step(session, row, search), 0);
      EXPECT_EQ(stored_links(session), (partner == 0 ? Links{{1, 2}} : Links{{0, 1}}));
      kith_destroy_exclusions(table);
    }
    EXPECT_EQ(step(session, row, {.cutoff = 1, .half = 1}), 1);
    EXPECT_EQ(stored_links(session), (Links{{0, 1}, {1, 2}}));
  });
}

}  // namespace
}  // namespace kith::testing
