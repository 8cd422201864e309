#include <cmath>
#include <thread>

#include "capi/reference.hpp"

namespace kith::testing {
namespace {

constexpr std::array<float, 6> two_points{0, 0, 0, 1, 0, 0};
constexpr kith_points good_points{.x = two_points.data(), .count = 2, .type = KITH_FLOAT};
constexpr kith_search good_search{.cutoff = 1};

TEST(Refusals, NameEachNullArgument) {
  const Session session({}, KITH_HOST);
  kith_context* const context = session.context;
  kith_list* list = session.list;
  const kith_grouping grouping{1};
  EXPECT_REFUSED(kith_create_context(nullptr, nullptr), "kith_create_context: 'context' is null");
  EXPECT_REFUSED(kith_describe_context(context, nullptr), "'options' is null");
  EXPECT_REFUSED(kith_allocate(context, 1, nullptr), "'memory' is null");
  EXPECT_REFUSED(kith_copy(context, nullptr, 0, two_points.data(), 0, 1), "'to' is null");
  EXPECT_REFUSED(kith_create_list(context, nullptr), "'list' is null");
  EXPECT_REFUSED(kith_find_neighbours(nullptr, &good_points, nullptr, &good_search), "'list' is");
  EXPECT_REFUSED(kith_find_neighbours(list, nullptr, nullptr, &good_search), "'points' is null");
  EXPECT_REFUSED(kith_find_neighbours(list, &good_points, nullptr, nullptr), "'search' is null");
  EXPECT_REFUSED(kith_update_neighbours(list, &good_points, nullptr, 0, 0, nullptr), "'search'");
  EXPECT_REFUSED(kith_find_nearest(list, &good_points, nullptr, nullptr), "'nearest' is null");
  EXPECT_REFUSED(kith_get_arrays(list, KITH_HOST, nullptr), "'arrays' is null");
  EXPECT_REFUSED(kith_export_list(nullptr, nullptr, nullptr), "'list' is null");
  EXPECT_REFUSED(kith_find_groups(context, &good_points, &grouping, nullptr, nullptr, nullptr),
                 "'labels' is null");
  EXPECT_REFUSED(kith_sort_by_key(context, nullptr), "'keyed' is null");
  kith_exclusions* table = nullptr;
  EXPECT_REFUSED(kith_create_exclusions(context, 1, nullptr, 0, nullptr, 0, &table), "'offsets'");
  EXPECT_REFUSED(kith_create_padded_exclusions(context, 0, nullptr, 0, nullptr, 0, nullptr),
                 "'exclusions' is null");
  EXPECT_REFUSED(kith_create_list(nullptr, &list), "'context' is null");
  EXPECT_EQ(list, nullptr);
  kith_destroy_context(nullptr);
  kith_destroy_list(nullptr);
  kith_destroy_exclusions(nullptr);
}

TEST(Refusals, OfContexts) {
  kith_context* context = nullptr;
  const auto create = [&](const kith_context_options& options) {
    return kith_create_context(&options, &context);
  };
  EXPECT_REFUSED(create({.place = 3}), "options.place is 3");
  EXPECT_REFUSED(create({.device = 1}), "not KITH_ON_DEVICE");
  EXPECT_REFUSED(create({.threads = -1}), "threads is -1");
  EXPECT_REFUSED(create({.first_index = 2}), "first_index is 2");
  EXPECT_FAILS(create({KITH_ON_DEVICE, 99}), KITH_DEVICE_ERROR, "device 99 is not available");
  EXPECT_EQ(context, nullptr);
  EXPECT_REFUSED(kith_free(Session({}, KITH_HOST).context, static_cast<void*>(&context)),
                 "not from this context");
}

TEST(Refusals, LeaveTheListAsItWas) {
  in_every_session([](Session& session) {
    kith_arrays arrays{};
    EXPECT_FAILS(kith_get_arrays(session.list, KITH_HOST, &arrays), KITH_NOT_READY, "no search");
    const auto find = [&](const kith_points& points, const kith_search& search,
                          const kith_points* queries = nullptr) {
      return kith_find_neighbours(session.list, &points, queries, &search);
    };
    ASSERT_OK(find(good_points, good_search));
    arrays = arrays_of(session);

    const float* const x = two_points.data();
    const kith_points doubles{.type = KITH_DOUBLE};
    const kith_cell singular{};
    EXPECT_REFUSED(find({.x = x, .count = 2}, good_search), "points.type is 0");
    EXPECT_REFUSED(find({.count = 2, .type = KITH_FLOAT}, good_search), "'points' is null");
    EXPECT_REFUSED(find({.x = x, .count = -1, .type = KITH_FLOAT}, good_search), "count is -1");
    EXPECT_REFUSED(find({x, nullptr, nullptr, 2, 2, KITH_FLOAT}, good_search), "stride is 2");
    EXPECT_REFUSED(find({x, x, nullptr, 2, 0, KITH_FLOAT}, good_search), "x, y and z");
    EXPECT_REFUSED(find({x, nullptr, nullptr, 1, 0, KITH_FLOAT, 4}, good_search), "4 dimensions");
    EXPECT_REFUSED(find({x, nullptr, nullptr, 1, 0, KITH_FLOAT, 3, 7}, good_search), "is 7");
    EXPECT_REFUSED(find(good_points, good_search, &doubles), "queries.type");
    EXPECT_REFUSED(find(good_points, {.cutoff = -1}), "cutoff");
    EXPECT_REFUSED(find(good_points, {.radii = x}), "'rule' must be");
    EXPECT_REFUSED(find(good_points, {.rule = KITH_RADII_SUM}), "'radii' is null");
    EXPECT_REFUSED(find(good_points, {1, x, nullptr, nullptr, nullptr, KITH_RADII_SUM}), "radii");
    EXPECT_REFUSED(find(good_points, {.rule = 4}), "rule is 4");
    EXPECT_REFUSED(find(good_points, {.contents = 8}), "contents is 8");
    EXPECT_REFUSED(find(good_points, {.order = -1}), "order is -1");
    EXPECT_REFUSED(find(good_points, {.cutoff = 1, .cell = &singular}), "cell");
    EXPECT_REFUSED(find(session.points(std::vector<float>{0, 0, 0, 0, NAN, 0}), good_search),
                   "points[" + std::to_string(1 + session.first) + "] has a coordinate");
    EXPECT_REFUSED(kith_update_neighbours(session.list, &good_points, &good_search, -1, 0, nullptr),
                   "skin");
    const kith_nearest nearest{-1};
    EXPECT_REFUSED(kith_find_nearest(session.list, &good_points, nullptr, &nearest), "k is -1");
    std::array<int32_t, 6> room{};
    kith_padded padded{.rows = 1, .width = 1, .shifts = room.data()};
    EXPECT_REFUSED(kith_export_list(session.list, &padded, nullptr), "padded.rows is 1");
    padded.rows = 2;
    EXPECT_REFUSED(kith_export_list(session.list, &padded, nullptr), "no shifts");

    EXPECT_EQ(session.get(arrays.indices, 2), (std::vector{1 + session.first, session.first}));
    EXPECT_EQ(stored_links(session), (Links{{0, 1}, {1, 0}}));
  });
}

TEST(Refusals, OfTablesAndSorts) {
  const Session session({.first_index = 1}, KITH_HOST);
  kith_exclusions* table = nullptr;
  const auto create = [&](const std::vector<int64_t>& offsets, int32_t index) {
    return kith_create_exclusions(session.context, std::ssize(offsets) - 1, offsets.data(), 1,
                                  &index, KITH_HOST, &table);
  };
  EXPECT_REFUSED(create({0, 1}, 1), "offsets[1] is 0");
  EXPECT_REFUSED(create({1, 2, 1}, 1), "offsets[3] is 1");
  EXPECT_REFUSED(create({1, 3}, 1), "offsets[2] is 3");
  EXPECT_REFUSED(create({1, 1, 2}, 0), "points[2] excludes 0");
  std::array<int32_t, 2> numbers{2, 1};
  EXPECT_REFUSED(kith_create_padded_exclusions(session.context, 1, numbers.data(), 1,
                                               numbers.data(), KITH_HOST, &table),
                 "counts[1] is 2");
  ASSERT_OK(create({1, 2}, 1));
  const kith_search search{.cutoff = 1, .exclusions = table};
  EXPECT_REFUSED(kith_find_neighbours(session.list, &good_points, nullptr, &search),
                 "for 1 points");
  EXPECT_REFUSED(kith_find_neighbours(session.list, &good_points, &good_points, &search),
                 "queries");
  kith_destroy_exclusions(table);

  const auto sort = [&](const kith_keyed& keyed) {
    return kith_sort_by_key(session.context, &keyed);
  };
  int32_t* const keys = numbers.data();
  EXPECT_REFUSED(sort({keys, nullptr, 2}), "key_type is 0");
  EXPECT_REFUSED(sort({keys, keys, 2, 4, KITH_INT32}), "overlap");
  EXPECT_REFUSED(sort({keys, nullptr, 2, 4, KITH_INT32}), "'values' is null");
  EXPECT_REFUSED(sort({keys, keys + 1, 1, 0, KITH_INT32}), "value_bytes is 0");
}

TEST(Refusals, AListThatCannotFitIsAStatus) {
  Session session({.memory_limit = 1 << 22}, KITH_HOST);
  const kith_points crowd = session.points(std::vector<float>(3 * 3000));
  EXPECT_FAILS(kith_find_neighbours(session.list, &crowd, nullptr, &good_search),
               KITH_OUT_OF_MEMORY, "bytes");
  EXPECT_OK(kith_find_neighbours(session.list, &good_points, nullptr, &good_search));
}

TEST(Refusals, EachThreadHasItsOwnMessage) {
  kith_refuse("mine");
  std::thread([] { EXPECT_REFUSED(kith_free(nullptr, nullptr), "'context' is null"); }).join();
  EXPECT_STREQ(kith_message(), "mine");
}

}  // namespace
}  // namespace kith::testing
