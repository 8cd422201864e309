#include <gmock/gmock.h>

#include <numeric>

#include "kith/buffer.hpp"
#include "support/contexts.hpp"
#include "support/emulated_gpu.hpp"

namespace kith::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Context, RefusesWhatIsNotThere) {
  const auto past_the_last = static_cast<int>(available_devices().size()) - 1;
  for (const int id : {past_the_last, 99, -1})
    EXPECT_THAT([&] { Context({.device = Device::number(id)}); },
                ThrowsMessage<DeviceError>(HasSubstr("not available")));
  EXPECT_THROW(Context({.threads = -1}), std::invalid_argument);
  const Simd foreign = available_simd().back() == Simd::neon ? Simd::avx2 : Simd::neon;
  EXPECT_THROW(Context({.simd = foreign}), DeviceError);
}

TEST(ForEach, VisitsEachItemOnce) {
  on_every_target([](Context& context) {
    for (const Index count : {0, 1, 255, 256, 257, 70001}) {
      auto visits = upload(context, std::vector<Index>(count + 1));
      for_each(context, count, [out = visits.view()](Index i) { atomic_add(&out[i], i + 1); });
      std::vector<Index> expected(count + 1);
      std::iota(expected.begin(), expected.end() - 1, 1);
      EXPECT_EQ(download(visits), expected);
    }
  });
}

/// Each team reverses 300 numbers through shared memory.
struct Reverse {
  static constexpr Index length = 300;
  Index* values;

  template <TeamType Team>
  void operator()(Team, Index team) const {
    struct Tile {
      std::array<Index, length> values;
    };
    typename Team::template Shared<Tile> tile;
    for (Index i = Team::rank(); i < length; i += Team::size) tile->values[i] = team * length + i;
    Team::barrier();
    for (Index i = Team::rank(); i < length; i += Team::size)
      values[team * length + i] = tile->values[length - 1 - i];
  }

  static std::vector<Index> expected(Index teams) {
    std::vector<Index> values(teams * length);
    std::iota(values.begin(), values.end(), 0);
    for (auto first = values.begin(); first != values.end(); first += length)
      std::reverse(first, first + length);
    return values;
  }
};

TEST(ForEachTeam, SharesMemoryAcrossABarrier) {
  on_every_target([](Context& context) {
    Buffer<Index> values(context, 50 * Reverse::length);
    for_each_team(context, 50, Reverse{values.data()});
    EXPECT_EQ(download(values), Reverse::expected(50));
  });
}

/// Three phases, each of which reads what distant tiles of the one before wrote.
auto mirroring_phases(Index count, Index* a, Index* b) {
  return in_sequence(item_phase<64>(count, [=](Index i) { a[i] = i; }),
                     item_phase<64>(Index{0}, [=](Index i) { a[i] = 0; }),
                     item_phase<64>(count, [=](Index i) { b[i] = a[count - 1 - i] + 7; }),
                     item_phase<64>(count, [=](Index i) { a[i] = b[count - 1 - i] - i; }));
}

TEST(Phases, EachSeesTheOneBefore) {
  on_every_target([](Context& context) {
    for (const Index count : {1, 1000, 300000, 64}) {
      Buffer<Index> a(context, count);
      Buffer<Index> b(context, count);
      run_phases(context, mirroring_phases(count, a.data(), b.data()));
      EXPECT_THAT(download(a), Each(7));
    }
  });
}

TEST(Phases, FinishWhenTeamsRunOneAtATime) {
  constexpr Index count = 500;
  std::vector<Index> a(count);
  std::vector<Index> b(count);
  constexpr Index near_wrap = ~Index{0} - 5;
  std::vector<Index> counters(2 * detail::PhaseCounters::spacing, near_wrap);
  const auto phases = mirroring_phases(count, a.data(), b.data());
  emulate_teams<32, 64>(3, detail::FusedPhases<std::remove_const_t<decltype(phases)>>{
                               {counters.data(), near_wrap, near_wrap}, phases});
  EXPECT_THAT(a, Each(7));
}

/// Group g lists and counts the slots in [g, 3g) whose value is at most 5.
template <Precision Real>
struct Select {
  static constexpr Index groups = 37;
  static constexpr Index row = 2 * groups;
  const Real* values;
  const Index* slots;
  Index* rows;
  Index* counts;

  template <LanesType Lanes>
  void operator()(Lanes, Index group) const {
    Index length = 0;
    Index tally = 0;
    Lanes::template sweep<true>(group, 3 * group, [&](std::size_t at, typename Lanes::Mask inside) {
      const auto small =
          Lanes::both(inside, Lanes::at_most(Lanes::load(values, at), Lanes::splat(5)));
      Lanes::append(rows + group * row, length, small, Lanes::load_indices(slots, at));
      Lanes::tally(tally, small);
    });
    const Index total = Lanes::total(tally);
    if (Lanes::is_leader()) counts[group] = total;
  }
};

template <Precision Real, class Launch>
void check_selection(Context& context, const Launch& launch) {
  using Body = Select<Real>;
  std::vector<Index> slots(3 * Body::groups + 64);
  std::iota(slots.begin(), slots.end(), 0);
  std::vector<Real> values(slots.size());
  for (const Index slot : slots) values[slot] = static_cast<Real>(slot * 7 % 11);
  std::vector<Index> rows(Body::groups * Body::row, 999);
  std::vector<Index> counts(Body::groups);
  const auto device_values = upload(context, values);
  const auto device_slots = upload(context, slots);
  auto device_rows = upload(context, rows);
  auto device_counts = upload(context, counts);
  launch(Body{device_values.data(), device_slots.data(), device_rows.data(), device_counts.data()});

  for (Index group = 0; group < Body::groups; ++group)
    for (Index slot = group; slot < 3 * group; ++slot)
      if (values[slot] <= 5) rows[group * Body::row + counts[group]++] = slot;
  EXPECT_EQ(download(device_rows), rows);
  EXPECT_EQ(download(device_counts), counts);
}

template <Precision Real, Index width>
void check_groups_of_width() {
  static constexpr GroupShape shape{.width = width, .team = {.threads = 64}};
  using Kernel = detail::GroupKernel<Real, shape, Select<Real>>;
  constexpr Index groups = Select<Real>::groups;
  on_every_target([](Context& context) {
    check_selection<Real>(
        context, [&](const auto& body) { for_each_group<Real, shape>(context, groups, body); });
  });
  constexpr auto teams = static_cast<Index>(divide_rounding_up(groups, Kernel::per_team));
  check_selection<Real>(contexts().front(), [](const Select<Real>& body) {
    emulate_teams<32, 64>(teams, Kernel{groups, body});
  });
  check_selection<Real>(contexts().front(), [](const Select<Real>& body) {
    emulate_teams<64, 64>(teams, Kernel{groups, body});
  });
}

TEST(Groups, AppendAndCountAlikeAtEveryWidth) {
  check_groups_of_width<float, 1>();
  check_groups_of_width<float, 8>();
  check_groups_of_width<double, 32>();
}

}  // namespace
}  // namespace kith::testing
