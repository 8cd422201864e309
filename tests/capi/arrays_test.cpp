// The calls that write into the caller's arrays.
#include <cmath>
#include <numeric>

#include "capi/reference.hpp"

namespace kith::testing {
namespace {

void expect_export(Session& session, const Scene<float>& scene, const Links& links, int layout) {
  constexpr int64_t rows = 310;
  std::vector<int32_t> counts(rows);
  for (const Link& link : links) ++counts[link[0]];
  const int64_t longest = *std::ranges::max_element(counts);
  const int64_t width = longest + layout;
  const std::vector<int32_t> untouched(rows * width, 77);
  kith_padded padded{rows,
                     longest - 1,
                     session.put(std::vector<int32_t>(rows, 77)),
                     session.put(untouched),
                     session.put(std::vector<int32_t>(3 * rows * width, 77)),
                     session.put(std::vector<float>(rows * width, 77)),
                     KITH_FLOAT,
                     layout,
                     session.memory};
  int64_t needed = 0;
  EXPECT_FAILS(kith_export_list(session.list, &padded, &needed), KITH_TOO_NARROW,
               "needs " + std::to_string(longest));
  EXPECT_EQ(needed, longest);
  EXPECT_EQ(session.get(padded.indices, rows * width), untouched);
  padded.width = width;
  ASSERT_OK(kith_export_list(session.list, &padded, nullptr));

  std::vector<int32_t> indices(rows * width, session.first - 1);
  std::vector<int32_t> shifts(3 * rows * width);
  std::vector<float> distances(rows * width);
  std::vector<int> filled(rows);
  for (const Link& link : links) {
    const int place = filled[link[0]]++;
    const int64_t at = layout == KITH_ROW_BY_ROW ? link[0] * width + place : place * rows + link[0];
    indices[at] = link[1] + session.first;
    std::copy_n(&link[2], 3, &shifts[3 * at]);
    distances[at] = std::sqrt(static_cast<float>(scene.square(link)));
  }
  EXPECT_EQ(session.get(padded.counts, rows), counts);
  EXPECT_EQ(session.get(padded.indices, rows * width), indices);
  EXPECT_EQ(session.get(padded.shifts, 3 * rows * width), shifts);
  EXPECT_EQ(session.get(static_cast<float*>(padded.distances), rows * width), distances);
}

TEST(Export, FillsEitherLayoutBeforeAndAfterTheArraysAreRead) {
  const Scene<float> scene{draw<float>(3 * 300, 30), {}, &skewed_slab};
  const Links links = scene.links(1.5);
  in_every_session([&](Session& session) {
    const kith_points points = session.points(scene.points);
    const kith_search search{.cutoff = 1.5,
                             .cell = scene.cell,
                             .contents = KITH_SHIFTS + KITH_DISTANCES,
                             .order = KITH_BY_INDEX};
    ASSERT_OK(kith_find_neighbours(session.list, &points, nullptr, &search));
    expect_export(session, scene, links, KITH_ROW_BY_ROW);
    EXPECT_EQ(stored_links(session), links);
    expect_export(session, scene, links, KITH_SLOT_BY_SLOT);
  });
}

TEST(Groups, LabelsAndNoiseFollowTheNumbering) {
  in_every_session([](Session& session) {
    const std::vector<double> row{0, 0, 0, 5, 0, 0, 1, 0, 0, 2, 0, 0, 9, 0, 0, 6, 0, 0};
    const kith_points points = session.points(row);
    int32_t* const labels = session.put(std::vector<int32_t>(6));
    const auto found = [&](const kith_grouping& grouping) {
      int64_t groups = -1;
      int64_t noise = -1;
      EXPECT_OK(kith_find_groups(session.context, &points, &grouping, labels, &groups, &noise));
      std::vector<int32_t> from_zero = session.get(labels, 6);
      for (int32_t& label : from_zero) label -= session.first;
      return std::tuple(from_zero, groups, noise);
    };
    const kith_cell ring{{{10, 0, 0}}, {0, 1, 1}};
    EXPECT_EQ(found({.link = 1}), std::tuple(std::vector{0, 1, 0, 0, 4, 1}, 3, 0));
    EXPECT_EQ(found({1, 3, &ring}), std::tuple(std::vector{0, -1, 0, 0, 0, -1}, 1, 2));
    const kith_cell cube{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    EXPECT_EQ(found({2, 1, &cube}), std::tuple(std::vector(6, 0), 1, 0));
  });
}

template <class Key, std::size_t value_bytes>
void expect_sort(Session& session, int key_type, int descending) {
  constexpr int count = 700;
  std::vector<Key> keys;
  std::vector<std::array<unsigned char, value_bytes>> values(count);
  for (const double number : draw<double>(count, 31)) {
    values[keys.size()].fill(static_cast<unsigned char>(keys.size()));
    keys.push_back(static_cast<Key>(static_cast<int>(16 * number) - 30));
  }
  auto* const sorted_keys = session.put(keys);
  auto* const sorted_values = session.put(values);
  const kith_keyed keyed{sorted_keys, sorted_values, count,         value_bytes,
                         key_type,    descending,    session.memory};
  ASSERT_OK(kith_sort_by_key(session.context, &keyed));
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](int a, int b) {
    if (keys[a] == keys[b]) return a < b;
    return descending != 0 ? keys[b] < keys[a] : keys[a] < keys[b];
  });
  const auto got_keys = session.get(sorted_keys, count);
  const auto got_values = session.get(sorted_values, count);
  for (int i = 0; i < count; ++i)
    ASSERT_TRUE(got_keys[i] == keys[order[i]] && got_values[i] == values[order[i]])
        << "at " << i << " for type " << key_type;
}

TEST(Sort, IsStableForEveryKeyAndSizeOfValue) {
  in_every_session([](Session& session) {
    expect_sort<float, 4>(session, KITH_FLOAT, 0);
    expect_sort<double, 24>(session, KITH_DOUBLE, 1);
    expect_sort<int32_t, 8>(session, KITH_INT32, 1);
    expect_sort<int64_t, 3>(session, KITH_INT64, 0);
    expect_sort<uint32_t, 4>(session, KITH_UINT32, 0);
    expect_sort<uint64_t, 4>(session, KITH_UINT64, 0);
    int32_t* const keys = session.put(std::vector{3, -1, 2});
    const kith_keyed alone{
        .keys = keys, .count = 3, .key_type = KITH_INT32, .memory = session.memory};
    ASSERT_OK(kith_sort_by_key(session.context, &alone));
    EXPECT_EQ(session.get(keys, 3), (std::vector{-1, 2, 3}));
  });
}

}  // namespace
}  // namespace kith::testing
