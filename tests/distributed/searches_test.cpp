// Searches over ranks against the same search of the whole cloud in one process.
#include <tuple>

#include "ranks.hpp"

namespace kith::testing {
namespace {

struct Scene {
  const char* name;
  Cloud cloud;
  std::optional<PeriodicCell> cell = {};
  Spread spread = Spread::along_curve;
  double range = 0.13;
};

Cloud stretched(Cloud cloud, float scale, float offset) {
  for (Vec3<float>& point : cloud)
    for (float& x : point) x = x * scale + offset;
  return cloud;
}

Cloud with_outlier(Cloud cloud) {
  cloud[7] = {40, -30, 20};
  return cloud;
}

const std::vector<Scene>& scenes() {
  constexpr PeriodicCell cube = PeriodicCell::orthorhombic(1, 1, 1);
  constexpr PeriodicCell skewed{{{{1, 0, 0}, {2.4, 0.9, 0}, {-0.5, 0.4, 1.1}}}};
  constexpr PeriodicCell tilted_axis{{{{0, 0, 0}, {0.5, 0.6, 0.7}, {0, 0, 0}}},
                                     {false, true, false}};
  static const std::vector<Scene> all{
      {"open", with_outlier(random_cloud(900, 1))},
      {"ties", random_cloud(700, 2, 8), cube, Spread::along_curve, 0.125},
      {"skewed", random_cloud(900, 3), skewed},
      {"slab", random_cloud(500, 4), PeriodicCell{skewed.vectors, {true, false, true}}},
      {"wire", random_cloud(500, 5), tilted_axis},
      {"far from the cell", stretched(random_cloud(500, 6, 64), 8, 4000), cube},
      {"own images", random_cloud(4, 7), skewed, Spread::scattered, 1.3},
      {"few", random_cloud(7, 8), {}, Spread::scattered, 0.5},
      {"scattered", random_cloud(300, 9), cube, Spread::scattered},
      {"on one rank", random_cloud(200, 10), cube, Spread::on_last_rank},
      {"coincident", Cloud(40, {1, 2, 3}), {}, Spread::along_curve, 0},
      {"empty", {}},
  };
  return all;
}

/// A scene as one rank has it.
struct Local {
  const Scene& scene;
  std::vector<Index> own = share_of(scene.cloud, scene.spread);
  Cloud points = part_of(scene.cloud, own);
  std::vector<GlobalId> ids = ids_of(own);
};

void for_each_scene(const std::function<void(Context&, const Scene&, const Local&)>& check) {
  for (const Scene& scene : scenes()) {
    SCOPED_TRACE(scene.name);
    const Local local{scene};
    on_host_and_device([&](Context& context) { check(context, scene, local); });
  }
}

constexpr ListContents everything{true, true, true, true};
using FullEntry = std::tuple<GlobalId, Shift, Vec3<float>, float>;

std::vector<FullEntry> row_of(const NeighbourList& list, Index row,
                              const std::function<GlobalId(Index)>& name, bool sorted) {
  std::vector<FullEntry> entries;
  for (Offset at = list.offsets()[row]; at < list.offsets()[row + 1]; ++at) {
    EXPECT_EQ(list.pair_array()[at], (std::array{row, list.indices()[at]}));
    entries.emplace_back(name(list.indices()[at]), list.shifts()[at], list.separations<float>()[at],
                         list.distances<float>()[at]);
  }
  if (sorted) std::ranges::sort(entries);
  return entries;
}

void expect_rows(Context& context, const RankList& found, const NeighbourList& whole,
                 const std::vector<Index>& rows, bool any_order) {
  EXPECT_EQ(found.pairs, whole.pairs());
  const NeighbourList list = to_host(context, found.list);
  const std::vector<GlobalId> ids = download(found.ids);
  Index wrong_rows = 0;
  for (Index row = 0; row < rows.size(); ++row)
    if (row_of(
            list, row, [&](Index j) { return ids[j]; }, any_order) !=
        row_of(whole, rows[row], id_of, any_order))
      ++wrong_rows;
  EXPECT_EQ(wrong_rows, 0U);
}

std::vector<float> radii_for(std::size_t count, double range) {
  std::vector<float> radii(count);
  for (std::size_t i = 0; i < count; ++i)
    radii[i] = static_cast<float>(i % 97 == 3 ? 2 * range : range * static_cast<double>(i % 5) / 5);
  return radii;
}

TEST(Lists, FullAndHalf) {
  for_each_scene([](Context& context, const Scene& scene, const Local& local) {
    for (const bool half : {false, true}) {
      const SearchOptions options{
          .cutoff = scene.range, .half = half, .cell = scene.cell, .contents = everything};
      const NeighbourList whole = find_neighbours(host(), scene.cloud, options);
      expect_rows(context, find_neighbours(context, world(), local.points, local.ids, options),
                  whole, local.own, true);
      const RankCounts counts =
          count_neighbours(context, world(), local.points, local.ids, options);
      EXPECT_EQ(counts.pairs, whole.pairs());
      EXPECT_EQ(
          download(counts.per_row),
          part_of(download(count_neighbours(host(), scene.cloud, options).per_row), local.own));
    }
  });
}

TEST(Lists, Radii) {
  for_each_scene([](Context& context, const Scene& scene, const Local& local) {
    const std::vector<float> radii = radii_for(scene.cloud.size(), scene.range);
    const std::vector<float> own_radii = part_of(radii, local.own);
    for (const RadiusRule rule : {RadiusRule::gather, RadiusRule::max, RadiusRule::sum}) {
      SearchOptions options{
          .radii = Radii{rule, radii}, .cell = scene.cell, .contents = everything};
      const NeighbourList whole = find_neighbours(host(), scene.cloud, options);
      options.radii->of_points = own_radii;
      expect_rows(context, find_neighbours(context, world(), local.points, local.ids, options),
                  whole, local.own, true);
    }
  });
}

TEST(Lists, Types) {
  for_each_scene([](Context& context, const Scene& scene, const Local& local) {
    const std::array cutoffs{0.0, scene.range, scene.range, scene.range / 2};
    std::vector<Index> types(scene.cloud.size());
    for (Index i = 0; i < types.size(); ++i) types[i] = i % 2;
    const std::vector<Index> own_types = part_of(types, local.own);
    SearchOptions options{
        .types = TypeCutoffs{cutoffs, types}, .cell = scene.cell, .contents = everything};
    const NeighbourList whole = find_neighbours(host(), scene.cloud, options);
    options.types->of_points = own_types;
    expect_rows(context, find_neighbours(context, world(), local.points, local.ids, options), whole,
                local.own, true);
  });
}

TEST(Nearest, InOrderWithTies) {
  for_each_scene([](Context& context, const Scene& scene, const Local& local) {
    for (const auto within : {std::optional<double>{}, std::optional{scene.range}}) {
      const NearestOptions options{9, within, scene.cell, everything};
      expect_rows(context, nearest(context, world(), local.points, local.ids, options),
                  nearest(host(), scene.cloud, options), local.own, false);
    }
  });
}

TEST(Queries, ListsAndNearest) {
  const Cloud queries = stretched(random_cloud(60, 11), 1.5, -0.25);
  const std::vector<Index> rows = share_of(queries, Spread::along_curve);
  const Cloud own = part_of(queries, rows);
  for_each_scene([&](Context& context, const Scene& scene, const Local& local) {
    const std::vector<float> radii = radii_for(queries.size(), scene.range);
    const std::vector<float> own_radii = part_of(radii, rows);
    SearchOptions options{
        .radii = Radii{RadiusRule::gather, {}, radii}, .cell = scene.cell, .contents = everything};
    const NeighbourList whole = find_neighbours(host(), queries, scene.cloud, options);
    options.radii->of_queries = own_radii;
    expect_rows(context, find_neighbours(context, world(), own, local.points, local.ids, options),
                whole, rows, true);
    const NearestOptions closest{5, {}, scene.cell, everything};
    expect_rows(context, nearest(context, world(), own, local.points, local.ids, closest),
                nearest(host(), queries, scene.cloud, closest), rows, false);
  });
}

void expect_groups(Context& context, const Local& local, const GroupOptions& options) {
  const Groups whole = find_groups(host(), local.scene.cloud, options);
  std::vector<GlobalId> labels;
  for (const Index label : part_of(download(whole.labels), local.own))
    labels.push_back(label == no_group ? no_global_group : id_of(label));
  const RankGroups found = find_groups(context, world(), local.points, local.ids, options);
  EXPECT_EQ(download(found.labels), labels);
  EXPECT_EQ(found.count, whole.count);
  EXPECT_EQ(found.noise, whole.noise);
}

TEST(Groups, FriendsAndClusters) {
  for_each_scene([](Context& context, const Scene& scene, const Local& local) {
    expect_groups(context, local, {scene.range * 0.7, 1, scene.cell});
    expect_groups(context, local, {scene.range, 9, scene.cell});
  });
}

TEST(Groups, AChainThatChangesRankAtEveryLink) {
  Scene chain{"chain", {}, {}, Spread::scattered};
  for (float x = 0; chain.cloud.size() < 60; x += 1) chain.cloud.push_back({x, 0, 0});
  const Local local{chain};
  on_host_and_device([&](Context& context) { expect_groups(context, local, {.link = 1}); });
}

}  // namespace
}  // namespace kith::testing
