#include <numeric>

#include "buffer/values.hpp"
#include "support/emulated_gpu.hpp"

namespace kith::testing {
namespace {

using ::testing::ElementsAre;

/// Either side of a warp's share, a tile and a strip of tiles, for 4- and 8-byte values.
constexpr std::array<std::size_t, 13> scan_sizes{0,    1,    31,   737,    3839,   3840,  3841,
                                                 5887, 5888, 5889, 122881, 188416, 400000};

template <Portable In, Portable T, Operator<T> Combine>
void check_scans(const std::vector<In>& values, T identity, Combine combine) {
  std::vector<T> expected{identity};
  for (const In& value : values)
    expected.push_back(combine(expected.back(), static_cast<T>(value)));
  on_every_target([&](Context& context) {
    SCOPED_TRACE(values.size());
    const auto in = upload(context, values);
    Buffer<T> out(context, values.size());
    EXPECT_EQ(exclusive_scan(context, in, out, identity, combine), expected.back());
    EXPECT_TRUE(download(out) == std::vector(expected.begin(), expected.end() - 1));
    EXPECT_EQ(inclusive_scan(context, in, out, identity, combine), expected.back());
    EXPECT_TRUE(download(out) == std::vector(expected.begin() + 1, expected.end()));
  });
}

TEST(Scan, SumsMatchTheSerialOnes) {
  for (const std::size_t count : scan_sizes) {
    check_scans(random_numbers(count), Index{0}, std::plus{});
    check_scans(random_numbers<std::int64_t>(count), std::int64_t{0}, std::plus{});
    check_scans(random_numbers<float>(count, 16), 0.0F, std::plus{});
    check_scans(random_numbers<double>(count), 0.0, std::plus{});
  }
}

TEST(Scan, KeepsTheOrderOfOperands) {
  for (const std::size_t count : scan_sizes) {
    check_scans(random_maps(count), Affine<Index>{}, Compose{});
    check_scans(random_real_maps(count), Affine<double>{}, Compose{});
  }
}

TEST(Scan, TakesValuesOf128Bytes) {
  using Maps = std::array<Affine<Index>, 16>;
  const auto compose_each = [](Maps first, const Maps& then) {
    for (std::size_t i = 0; i < first.size(); ++i) first[i] = Compose{}(first[i], then[i]);
    return first;
  };
  std::vector<Maps> values(9000);
  transfer(random_maps(16 * values.size()), detail::view_as<Affine<Index>>(view_of(values)));
  check_scans(values, Maps{}, compose_each);
  const Maps total = std::accumulate(values.begin(), values.end(), Maps{}, compose_each);
  on_every_target(
      [&](Context& context) { EXPECT_EQ(reduce(context, values, Maps{}, compose_each), total); });
}

TEST(Scan, WorksInPlaceOnHostArraysAndIntoAWiderType) {
  on_every_target([](Context& context) {
    std::vector values{3, -5, 4};
    EXPECT_EQ(inclusive_scan(context, values, values), 2);
    EXPECT_THAT(values, ElementsAre(3, -2, 2));
    std::vector<Index> wide(3);
    EXPECT_EQ(exclusive_scan(context, std::array<std::uint8_t, 3>{200, 200, 200}, wide), 600);
    EXPECT_THAT(wide, ElementsAre(0, 200, 400));
  });
}

TEST(Scan, RefusesBadArguments) {
  on_every_target([](Context& context) {
    Buffer<int> values(context, 10);
    const View<int> head = values.view().slice(0, 5);
    EXPECT_THAT([&] { inclusive_scan(context, values, head); }, is_refused("but 'out' has 5"));
    EXPECT_THAT([&] { exclusive_scan(context, head, values.view().slice(1, 5)); },
                is_refused("overlap"));
    EXPECT_THAT([&] { exclusive_scan(context, head, head, 7); }, is_refused("identity is 7"));
  });
}

TEST(Scan, RoundsAlikeOnEveryRunAndTarget) {
  const auto values = rough_reals<float>(6100000);  // three levels of tiles
  std::vector<float> first;
  on_every_target([&](Context& context) {
    for (int run = 0; run < 2; ++run) {
      auto sums = upload(context, values);
      const float total = inclusive_scan(context, sums, sums);
      const auto found = download(sums);
      if (first.empty()) first = found;
      EXPECT_TRUE(same_bytes(found, first));
      EXPECT_EQ(total, found.back());
    }
  });
  double exact = 0;
  double worst = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    exact += values[i];
    worst = std::max(worst, std::abs(exact - first[i]));
  }
  EXPECT_LT(worst, 1.0);  // the sums reach a million
}

template <ScanShape shape, Portable T, Operator<T> Combine>
auto in_place_phases(Scan<T, shape>& scan, T* values, T identity, Combine combine) {
  return scan.phases([=](std::size_t i) { return values[i]; },
                     [=](std::size_t i, const T& before, const T&) { values[i] = before; },
                     identity, combine);
}

TEST(Scan, JoinsOtherPhasesThroughFourLevels) {
  static constexpr ScanShape shape{.threads = 64, .run = 1};
  constexpr Index count = 64 * 32 * 32 * 33 + 5;
  on_every_target([](Context& context) {
    Buffer<Offset> values(context, count);
    Scan<Offset, shape> scan(context, count);
    const auto sum_up = [&] {
      return in_place_phases(scan, values.data(), Offset{0}, std::plus<Offset>{});
    };
    const auto ones = item_phase(count, [value = values.data()](Index i) { value[i] = 1; });
    run_phases<TeamShape{shape.threads}>(context, ones, sum_up(), sum_up());
    std::vector<Offset> triangular(count);
    for (Offset i = 1; i < count; ++i) triangular[i] = i * (i - 1) / 2;
    EXPECT_TRUE(download(values) == triangular);
  });
}

/// Emulated teams run one at a time, so one that waited for a later team would hang.
template <Index width, Portable T, Operator<T> Combine>
void check_emulated_scan(const std::vector<T>& values, T identity, Combine combine) {
  static constexpr ScanShape shape{.threads = 64, .run = 3};
  Context& context = contexts().front();
  Scan<T, shape> scan(context, values.size());
  auto expected = values;
  run_phases<TeamShape{shape.threads}>(context,
                                       in_place_phases(scan, expected.data(), identity, combine));

  auto found = values;
  auto phases = in_place_phases(scan, found.data(), identity, combine);
  const auto tiles = static_cast<Index>(divide_rounding_up(values.size(), shape.items()));
  phases.ladder.tiles = tiles;
  std::uint64_t started = 0;
  emulate_teams<width, shape.threads>(tiles, detail::LoneScan<decltype(phases)>{&started, phases});
  EXPECT_TRUE(same_bytes(found, expected));
  EXPECT_EQ(started, 0);
}

TEST(Scan, FinishesAndRoundsAlikeWhenTeamsRunOneAtATime) {
  check_emulated_scan<32>(rough_reals<float>(6500), 0.0F, std::plus{});
  check_emulated_scan<64>(rough_reals<float>(6500), 0.0F, std::plus{});
  check_emulated_scan<32>(random_maps(500), Affine<Index>{}, Compose{});
  check_emulated_scan<64>(random_maps(500), Affine<Index>{}, Compose{});
}

TEST(Mailboxes, AreEmptyAgainAfterTheStampWraps) {
  const Context context({.device = Device::host()});
  constexpr std::uint32_t last_stamp = ~std::uint32_t{0};
  std::uint32_t first_stamp = 0;
  {
    detail::MailboxMemory memory(context, 1);
    const auto boxes = memory.open<int>();
    boxes.post(0, 42);
    first_stamp = boxes.stamp;
  }
  Pool::Block block = context.pool()->acquire_stamped(1);
  block.stamp = last_stamp;
  context.pool()->release(block);
  detail::MailboxMemory memory(context, 1);
  const auto boxes = memory.open<int>();
  EXPECT_EQ(boxes.stamp, first_stamp);
  EXPECT_EQ(boxes.words[0], 0);
}

TEST(RowOffsets, MatchTheSerialScanPast32Bits) {
  for (const std::size_t count : scan_sizes) {
    const auto lengths = random_numbers(count);
    std::vector<Offset> expected(count + 1);
    std::inclusive_scan(lengths.begin(), lengths.end(), expected.begin() + 1, std::plus{},
                        Offset{0});
    on_every_target([&](Context& context) {
      const RowOffsets layout = row_offsets(context, upload(context, lengths).view());
      EXPECT_EQ(layout.entries, expected.back());
      EXPECT_TRUE(download(layout.offsets) == expected) << count << " rows";
    });
  }
}

TEST(Compact, KeepsWhatPassesInOrder) {
  for (const std::size_t count : scan_sizes)
    for (const Index limit : {0, 5, 60, 100}) {
      const auto values = random_numbers(count, 100);
      std::vector<Index> kept;
      std::vector<Index> places;
      for (Index i = 0; i < count; ++i)
        if (values[i] < limit) {
          kept.push_back(values[i]);
          places.push_back(i);
        }
      on_every_target([&](Context& context) {
        const auto in = upload(context, values);
        EXPECT_TRUE(download(compact(context, in, [=](Index value) { return value < limit; })) ==
                    kept);
        const auto passes = [limit, value = in.data()](Index i) { return value[i] < limit; };
        EXPECT_TRUE(download(indices_where(context, count, passes)) == places);
        EXPECT_THAT([&] { return indices_where(context, std::size_t{1} << 32, passes); },
                    is_refused("4294967296 items"));
      });
    }
}

}  // namespace
}  // namespace kith::testing
