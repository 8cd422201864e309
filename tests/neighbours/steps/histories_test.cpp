// A Verlet list against the reference, at every step of seeded histories.
#include <set>

#include "neighbours/steps/moving_points.hpp"

namespace kith::testing {
namespace {

/// Names a pair whatever the order and the wrapping of the points. All zero: a fresh value.
struct PairName {
  std::uint64_t from, to;
  Shift image;

  friend auto operator<=>(const PairName&, const PairName&) = default;
};

struct ReversePair {
  constexpr PairName operator()(const PairName& name) const {
    return {name.to, name.from, NegateOnSwap{}(name.image)};
  }
};

template <Precision Real>
std::vector<PairName> names_of(const Entries<Real>& entries, const MovingPoints<Real>& moving) {
  std::vector<PairName> names;
  for (const Entry<Real>& entry : entries) {
    const auto& from = moving.particles()[entry.i];
    const auto& to = moving.particles()[entry.j];
    PairName& name = names.emplace_back(PairName{from.id, to.id, entry.shift});
    for (int k = 0; k < 3; ++k) name.image[k] += to.wraps[k] - from.wraps[k];
  }
  return names;
}

struct HistoryTally {
  std::size_t steps = 0, builds = 0, pairs = 0, carried = 0, swapped = 0;
};

/// One target's list, with each pair's name as its history.
template <Precision Real>
struct Follower {
  VerletList<Real> list;
  PairHistory<PairName, ReversePair> history;
  std::set<PairName> known;

  Entries<Real> take_step(Context& context, MovingPoints<Real>& moving, HistoryTally& tally) {
    const bool rebuilt = list.update(context, moving.points(), moving.options());
    const auto names = names_of(entries_of<Real>(context, list.candidates(context)), moving);
    const View<PairName> values = history.follow(context, list);
    std::vector<PairName> expected;
    for (const PairName& name : names) {
      const bool is_old = known.contains(name) || known.contains(ReversePair{}(name));
      expected.push_back(is_old ? name : PairName{});
      tally.carried += rebuilt && is_old ? 1 : 0;
    }
    EXPECT_TRUE(download(values) == expected) << "the history is wrong";
    transfer(names, values);
    known = {names.begin(), names.end()};
    ++tally.steps;
    if (rebuilt) {
      ++tally.builds;
      tally.swapped += std::ranges::count_if(download(list.previous_entries()),
                                             [](PreviousEntry entry) { return entry.swapped(); });
    }
    return visited_pairs(context, list);
  }
};

template <Precision Real>
void check_histories() {
  HistoryTally tally;
  for (unsigned seed = 0; seed < 40 && !::testing::Test::HasFailure(); ++seed) {
    MovingPoints<Real> moving(seed);
    std::vector<Follower<Real>> followers(contexts().size());
    for (int step = 0; step < 25 && !::testing::Test::HasFailure(); ++step, moving.step()) {
      SCOPED_TRACE(describe("seed ", seed, ", step ", step));
      const Entries<Real> expected = moving.reference();
      std::vector<Entries<Real>> found;
      on_every_target([&](Context& context) {
        found.push_back(followers[found.size()].take_step(context, moving, tally));
        EXPECT_EQ(found.back(), found.front());
      });
      EXPECT_EQ(sorted(found.front()), expected);
      tally.pairs += expected.size();
    }
  }
  EXPECT_LT(tally.builds, tally.steps / 2);
  EXPECT_GT(tally.pairs, 10000);
  EXPECT_GT(tally.carried, 10000);
  EXPECT_GT(tally.swapped, 1000);
}

TEST(VerletHistories, GiveTheReferencePairsAndKeepTheirHistoryInFloat) { check_histories<float>(); }
TEST(VerletHistories, GiveTheReferencePairsAndKeepTheirHistoryInDouble) {
  check_histories<double>();
}

/// Two points change places in the arrays, and one moves and is wrapped, in a skewed cell.
void check_many_images(Context& context, double cutoff, bool half) {
  const PeriodicCell cell{{{{1, 0, 0}, {2.25, 1, 0}, {0, -0.25, 1}}}};
  VerletList<double> list;
  const auto build = [&](const Cloud<double>& points, std::vector<std::uint64_t> ids, int wraps) {
    list.rebuild(
        context, points,
        {{.cutoff = cutoff, .half = half, .cell = cell, .contents = everything}, 0.1, true, ids});
    std::vector<PairName> names;
    for (const Entry<double>& entry : entries_of<double>(context, list.candidates(context))) {
      PairName& name = names.emplace_back(PairName{ids[entry.i], ids[entry.j], entry.shift});
      name.image[0] += wraps * (static_cast<int>(name.to) - static_cast<int>(name.from));
    }
    return names;
  };
  const auto before = build({{0.1, 0.2, 0.3}, {0.9, 0.5, 0.6}}, {0, 1}, 0);
  const auto after = build({{3.05, 0.4, 0.6}, {0.1, 0.2, 0.3}}, {1, 0}, 2);
  auto known = before;
  std::ranges::sort(known);
  const auto previous = download(list.previous_entries());
  std::size_t fresh = 0;
  for (std::size_t entry = 0; entry < after.size(); ++entry) {
    const PairName reversed = ReversePair{}(after[entry]);
    if (previous[entry].exists()) {
      ASSERT_TRUE(before.at(previous[entry].entry()) ==
                  (previous[entry].swapped() ? reversed : after[entry]));
    } else {
      ASSERT_FALSE(std::ranges::binary_search(known, after[entry]) ||
                   std::ranges::binary_search(known, reversed));
      ++fresh;
    }
  }
  EXPECT_GT(fresh, 0);
  EXPECT_LT(fresh, after.size() / 10);
}

TEST(VerletHistories, TakeNoQuadraticTimeInTheImages) {
  on_every_target([](Context& context) {
    check_many_images(context, 6, false);
    check_many_images(context, 24, true);
  });
}

/// Two points start just beyond the skin and close in by about all of it, where their coordinates
/// are coarse enough that rounding decides both the build and the step.
template <Precision Real>
void check_edge_of_skin(Context& context) {
  constexpr double ulp = std::numeric_limits<Real>::epsilon();
  std::mt19937 random(1);
  const auto noise = [&] { return 0x1p-31 * static_cast<double>(random()) - 1; };
  int in_range = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const double side = 7 + noise();
    const double far = trial % 2 == 0 ? 0 : std::round(300 * noise());
    const double blur = 2 * ulp * side * (1 + std::abs(far));
    const double first = 0.6 + 0.3 * noise();
    const double second = first - 1.3 - blur * noise() + side * (1 + far);
    const auto cell = trial % 6 == 0 ? open_space : PeriodicCell::orthorhombic(side, 9, 9);
    const auto place = [&](double closer) {
      return Cloud<Real>{{static_cast<Real>(first - closer), 0, 0},
                         {static_cast<Real>(second + closer - (trial % 6 == 0 ? side : 0)), 0, 0}};
    };
    const VerletOptions options{{.cutoff = 1.0, .half = true, .cell = cell}, 0.3};
    VerletList<Real> list;
    list.update(context, place(0), options);
    const Cloud<Real> points = place(0.15 + blur * noise() / 2);
    list.update(context, points, options);
    Entries<Real> expected;
    add_images<Real>(expected, 0, 1, points[0], points[1], cell, 1);
    ASSERT_EQ(visited_pairs(context, list), expected) << "trial " << trial;
    in_range += static_cast<int>(expected.size());
  }
  EXPECT_GT(in_range, 150);
  EXPECT_LT(in_range, 450);
}

TEST(VerletHistories, MissNoPairAtTheEdgeOfTheSkin) {
  on_every_target(check_edge_of_skin<float>);
  on_every_target(check_edge_of_skin<double>);
}

}  // namespace
}  // namespace kith::testing
