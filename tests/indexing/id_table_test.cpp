#include <numeric>
#include <random>

#include "in_kernel.hpp"

namespace kith::testing {
namespace {

using ::testing::IsEmpty;
using Ids = std::vector<ObjectId>;

constexpr ObjectId last_id = std::numeric_limits<ObjectId>::max();
constexpr Index untouched = 777;

constexpr std::array<ObjectId, 2> two_ids{2, 0};
constexpr std::array<Index, 3> two_positions{1, IdMap::absent, 0};
constexpr IdMap constant_map(view_of(two_ids), view_of(two_positions));
static_assert(constant_map.position_of(2) == 0 && !constant_map.position_of(1));
static_assert(constant_map.id_at(0) == 2 && !constant_map.id_at(2));

/// Expects both lookups of `id` to give `expected`, and a failed one to leave its output alone.
void expect_position(Context& context, IdMap map, std::int64_t id, std::optional<Index> expected) {
  SCOPED_TRACE(describe("id ", id));
  EXPECT_EQ(in_kernel(context, [=] { return map.position_of(id); }), expected);
  struct Outcome {
    bool found;
    Index position;
  };
  const Outcome outcome = in_kernel(context, [=] {
    Index position = untouched;
    const bool found = map.find(id, position);
    return Outcome{found, position};
  });
  EXPECT_EQ(outcome.found, expected.has_value());
  EXPECT_EQ(outcome.position, expected.value_or(untouched));
}

/// `count` distinct ids below three times that, in random order.
Ids sparse_ids(Index count) {
  Ids ids(3 * count);
  std::iota(ids.begin(), ids.end(), 0);
  std::ranges::shuffle(ids, std::mt19937(count));
  ids.resize(count);
  return ids;
}

TEST(IdTable, GivesTheKnownPositions) {
  on_every_target([](Context& context) {
    const IdTable table(context, Ids{10, 42, 100, 5});
    const IdMap map = table.view();
    EXPECT_EQ(map.count(), 4);
    EXPECT_EQ(map.positions().size(), 101);
    EXPECT_EQ(map.positions().location(), context.device());
    expect_position(context, map, 42, 1);
    expect_position(context, map, 100, 2);
    for (const ObjectId id : {0U, 11U, 101U, last_id}) expect_position(context, map, id, {});

    const auto id_at = [=](int position) { return map.id_at(position); };
    EXPECT_EQ(in_kernel(context, id_at, 3), 5);
    EXPECT_EQ(in_kernel(context, id_at, 4), std::nullopt);
    EXPECT_EQ(in_kernel(context, id_at, -1), std::nullopt);
  });
}

TEST(IdTable, DoesNotNarrowAnIdBeforeLookingItUp) {
  on_every_target([](Context& context) {
    const IdTable table(context, Ids{0});
    expect_position(context, table.view(), 0, 0);
    expect_position(context, table.view(), std::int64_t{1} << 32, {});
    expect_position(context, table.view(), -1, {});
  });
}

TEST(IdTable, MayBeEmpty) {
  on_every_target([](Context& context) {
    const IdTable table(context, Ids{});
    EXPECT_EQ(table.view().count(), 0);
    EXPECT_THAT(download(table.view().positions()), IsEmpty());
    expect_position(context, table.view(), 0, {});
  });
}

TEST(IdTable, InvertsAListFromTheHostOrTheDevice) {
  for (const Index count : {1, 33, 2048, 50000}) {
    const Ids ids = sparse_ids(count);
    std::vector<Index> expected(std::ranges::max(ids) + 1, IdMap::absent);
    for (Index position = 0; position < count; ++position) expected[ids[position]] = position;

    on_every_target([&](Context& context) {
      for (const IdTable& table : {IdTable(context, ids), IdTable(context, upload(context, ids))}) {
        EXPECT_EQ(download(table.view().ids()), ids);
        EXPECT_EQ(download(table.view().positions()), expected);
      }
    });
  }
}

TEST(IdTable, NamesTheFirstDuplicate) {
  Ids ids = sparse_ids(50000);
  ids[49999] = ids[30000] = ids[12];
  ids[21] = ids[20];
  on_every_target([&](Context& context) {
    EXPECT_THAT([&] { return IdTable(context, ids); },
                is_refused_with(describe(ids[12], " at both position 12 and position 30000")));
    EXPECT_THAT([&] { return IdTable(context, Ids{0, 0}); }, is_refused_with("position 1"));
  });
}

TEST(IdTable, RefusesMoreIdsThanThereArePositions) {
  on_every_target([](Context& context) {
    const View<const ObjectId> too_many(nullptr, std::size_t{1} << 32);
    EXPECT_THAT([&] { return IdTable(context, too_many); }, is_refused_with("32-bit"));
  });
}

TEST(IdTable, SaysHowLargeATableThatDoesNotFitIs) {
  on_every_target([](const Context& like) {
    Context context({.device = like.device(), .memory_limit = 1 << 24});
    EXPECT_THAT([&] { return IdTable(context, Ids{last_id}); },
                ::testing::Throws<OutOfMemory>(::testing::Property(
                    &OutOfMemory::bytes_wanted, ::testing::Ge(sizeof(Index) << 32))));
    EXPECT_EQ(IdTable(context, Ids{7}).view().positions().size(), 8);
  });
}

TEST(IdMap, TreatsAnEntryNotBelowTheCountAsAbsent) {
  on_every_target([](Context& context) {
    const auto ids = upload(context, Ids{0, 2});
    const auto positions = upload(context, std::vector<Index>{0, 2, 1});
    const IdMap map(ids.view(), positions.view());
    expect_position(context, map, 1, {});
    expect_position(context, map, 2, 1);
  });
}

}  // namespace
}  // namespace kith::testing
