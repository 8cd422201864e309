// When a Verlet list rebuilds, what a step costs, its options and its errors.
#include <numeric>

#include "neighbours/steps/moving_points.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

using FloatList = VerletList<float>;

constexpr PeriodicCell leaning_cell{{{{6, 0, 0}, {1, 6, 0}, {0.5, -1, 6}}}};

template <std::invocable<Vec3<float>&, Index> Move>
Cloud<float> with_each(Cloud<float> points, const Move& move) {
  for (Index i = 0; i < points.size(); ++i) move(points[i], i);
  return points;
}

/// Against `find_neighbours`, which is tested against the reference.
template <PointSet Points, class... Filter>
void expect_found_pairs(Context& context, const FloatList& list, const Points& points,
                        SearchOptions options, const Filter&... filter) {
  options.contents = everything;
  const auto expected =
      entries_of<float>(context, find_neighbours(context, points, options, filter...));
  EXPECT_FALSE(expected.empty());
  EXPECT_TRUE(sorted(visited_pairs(context, list)) == sorted(expected));
}

TEST(VerletList, RebuildsOnlyWhenTwoPointsCouldHaveClosedTheSkin) {
  on_every_target([](Context& context) {
    const auto points = uniform_cloud<float>(300, 1, 6);
    const VerletOptions options{{.cutoff = 1.0, .cell = leaning_cell}, 0.2};
    const auto is_due_after = [&](const auto& move) {
      FloatList list;
      EXPECT_TRUE(list.update(context, points, options));
      return list.needs_rebuild(context, with_each(points, move), options);
    };
    EXPECT_FALSE(is_due_after([](auto& p, Index i) { p[i % 3] += i % 2 ? 0.099F : -0.099F; }));
    EXPECT_TRUE(is_due_after([](auto& p, Index i) { p[0] += i % 2 ? 0.101F : -0.101F; }));
    EXPECT_FALSE(is_due_after([](auto& p, Index i) { p[1] += i == 7 ? 0.199F : 0; }));
    EXPECT_TRUE(is_due_after([](auto& p, Index i) { p[1] += i == 7 ? 0.201F : 0; }));
    EXPECT_FALSE(is_due_after([](auto& p, Index) { p[2] += 1.5F; }));
    EXPECT_FALSE(is_due_after([](auto& p, Index i) { p[0] += 6.0F * float(i % 50); }));
  });
}

TEST(VerletList, FollowsADeformingCellUntilItHasShrunkByTheSkin) {
  on_every_target([](Context& context) {
    const auto points = uniform_cloud<float>(300, 2, 6);
    FloatList list;
    // Scales about the middle of the cell, and turns about the z axis.
    const auto update = [&](double scale, double angle) {
      const auto deform = [&](const auto& v) {
        return Vec3<double>{scale * (std::cos(angle) * v[0] - std::sin(angle) * v[1]),
                            scale * (std::sin(angle) * v[0] + std::cos(angle) * v[1]),
                            scale * v[2]};
      };
      VerletOptions options{{.cutoff = 1.0, .cell = leaning_cell}, 0.25};
      for (Vec3<double>& vector : options.search.cell->vectors) vector = deform(vector);
      const auto now = with_each(points, [&](Vec3<float>& p, Index) {
        const Vec3<double> to = deform(p);
        for (int axis = 0; axis < 3; ++axis) p[axis] = float(to[axis] + 3 * (1 - scale));
      });
      const bool rebuilt = list.update(context, now, options);
      expect_found_pairs(context, list, now, options.search);
      return rebuilt;
    };
    EXPECT_TRUE(update(1, 0));
    EXPECT_FALSE(update(1.3, 0));
    EXPECT_FALSE(update(1, 2));
    EXPECT_FALSE(update(0.81, 0.5));
    EXPECT_TRUE(update(0.79, 0.5));
  });
}

TEST(VerletList, AStepWithoutARebuildAllocatesNothing) {
  on_every_target([](Context& shared) {
    Context context(
        {.device = shared.device(), .threads = shared.threads(), .simd = shared.simd()});
    const auto points = upload(context, uniform_cloud<float>(3000, 3, 6));
    const auto radii = upload(context, std::vector(3000, 0.2F));
    VerletOptions options{
        {.radii = Radii{RadiusRule::sum, radii}, .cell = leaning_cell, .contents = everything},
        0.1};
    FloatList list;
    list.rebuild(context, points, options);
    const auto usage = [&] {
      return std::array{context.pool()->usage().allocations, context.pool()->usage().in_use,
                        context.host_pool()->usage().allocations};
    };
    const auto before = usage();
    for (int step = 0; step < 3; ++step) {
      options.search.cell->vectors[1][0] += 0.001;
      EXPECT_FALSE(list.update(context, points, options));
      EXPECT_EQ(list.candidates(context).shifts().size(), list.entries());
    }
    EXPECT_EQ(usage(), before);
  });
}

TEST(VerletList, KeepsFiltersGhostsSystemsAndTwoDimensions) {
  on_every_target([](Context& context) {
    const auto points = uniform_cloud<float>(200, 4, 5);
    const auto later = with_each(points, [](auto& p, Index i) { p[i % 3] += 0.04F; });
    const auto check = [&](const SearchOptions& search, const auto&... filter) {
      FloatList list;
      list.update(context, points, {search, 0.2}, filter...);
      EXPECT_FALSE(list.update(context, later, {search, 0.2}, filter...));
      expect_found_pairs(context, list, later, search, filter...);
      return list;
    };
    check({.cutoff = 1.0}, [](const Pair<float>& pair) { return (pair.i + pair.j) % 3 != 0; });

    std::vector<std::uint64_t> global(points.size());
    std::iota(global.rbegin(), global.rend(), 0);
    const SearchOptions ghosts{
        .cutoff = 1.0, .half = true, .global_ids = global, .rows = IndexRange{0, 120}};
    FloatList owned = check(ghosts);
    std::swap(global[3], global[150]);
    EXPECT_TRUE(owned.needs_rebuild(context, later, {ghosts, 0.2}));

    std::vector<Index> subset{5, 9, 77, 130};
    FloatList some = check({.cutoff = 1.0, .row_subset = subset});
    subset[2] = 78;
    EXPECT_TRUE(some.needs_rebuild(context, later, {{.cutoff = 1.0, .row_subset = subset}, 0.2}));

    const std::vector<Index> starts{0, 80, 80, 190, 200};
    for (const double side : {1.5, 5.0}) {
      const std::vector cells{leaning_cell, leaning_cell, open_space,
                              PeriodicCell::orthorhombic(side, 5, 5)};
      check({.cutoff = 1.0, .systems = Systems{starts, cells}});
    }

    auto flat = uniform_cloud<float, 2>(100, 5, 5);
    const VerletOptions plane{{.cutoff = 1.0, .cell = PeriodicCell::rectangle(5, 5)}, 0.2};
    FloatList list;
    list.update(context, flat, plane);
    flat[0][1] -= 10.1F;
    EXPECT_FALSE(list.update(context, flat, plane));
    expect_found_pairs(context, list, flat, plane.search);
  });
}

TEST(CellWrap, TakesAwayWholeVectorsOfPeriodicAxes) {
  on_every_target([](Context& context) {
    PeriodicCell cell{{{{4, 0, 0}, {9, 2, 0}, {1, 1, 8}}}};
    const auto wrapped = [&] {
      auto points = upload(context, Cloud<float>{{6, 1, 1}, {-3, -1, 1}, {4007, 2, 9}});
      for_each(
          context, points.size(),
          [wrap = CellWrap<float>(cell), x = points.view()](std::size_t i) { x[i] = wrap(x[i]); });
      return download(points);
    };
    EXPECT_EQ(wrapped(), Cloud<float>(3, {6, 1, 1}));
    cell.periodic[2] = false;
    EXPECT_EQ(wrapped(), (Cloud<float>{{6, 1, 1}, {6, 1, 1}, {2, 0, 9}}));
    EXPECT_THAT([] { CellWrap<float>(PeriodicCell{}); }, is_refused("cell is singular"));
  });
}

/// For each row, the steps for which its pairs have been in range without a break, added up.
std::vector<int> ages_of(Context& context, const FloatList& list, PairHistory<int>& ages) {
  return download(
      sum_over_neighbours(context, list, ages, [](const Pair<float>&, int& age) { return ++age; }));
}

TEST(PairHistory, IsForgottenWhenAPairLeavesItsRange) {
  on_every_target([](Context& context) {
    const VerletOptions options{{.cutoff = 1.0, .half = true}, 0.5, true};
    FloatList list;
    PairHistory<int> ages(10);
    const auto age_at = [&](float distance) {
      list.update(context, Cloud<float>{{0, 0, 0}, {distance, 0, 0}}, options);
      return ages_of(context, list, ages)[0];
    };
    const std::vector<int> found{age_at(0.9F), age_at(1), age_at(1.1F), age_at(0.9F), age_at(0.1F)};
    EXPECT_EQ(found, (std::vector{11, 12, 0, 11, 12}));
    EXPECT_EQ(list.builds(), 2);
  });
}

TEST(PairHistory, OutlastsAChangeOfCellVectorsAndLongRows) {
  on_every_target([](Context& context) {
    auto points = uniform_cloud<float>(700, 6, 6);
    std::vector radii(points.size(), 0.2F);
    radii[0] = 4;
    std::vector<std::uint64_t> ids(points.size());
    std::iota(ids.begin(), ids.end(), 100);
    VerletOptions options{
        {.radii = Radii{RadiusRule::sum, radii}, .half = true, .cell = leaning_cell},
        0.1,
        true,
        ids};
    FloatList list;
    PairHistory<int> ages;
    list.update(context, points, options);
    const std::vector<int> first = ages_of(context, list, ages);
    EXPECT_GT(first[0], 512);

    std::ranges::reverse(points), std::ranges::reverse(radii), std::ranges::reverse(ids);
    options.search.cell->vectors[1][0] -= 6;  // the same lattice
    EXPECT_TRUE(list.update(context, points, options));
    const std::vector<int> second = ages_of(context, list, ages);
    EXPECT_EQ(std::reduce(second.begin(), second.end()),
              2 * std::reduce(first.begin(), first.end()));
  });
}

TEST(VerletList, RefusesBadInputAndStaysAtTheStepBefore) {
  on_every_target([](Context& context) {
    const auto points = uniform_cloud<float>(50, 7, 3);
    const std::vector radii(points.size(), 0.5F);
    const VerletOptions good{{.radii = Radii{RadiusRule::max, radii}}, 0.3, true};
    FloatList list;
    list.update(context, points, good);
    const auto expect_refusal = [&](const Cloud<float>& given, const VerletOptions& options,
                                    const std::string& text) {
      EXPECT_THAT([&] { list.update(context, given, options); }, is_refused(text));
      EXPECT_THAT([&] { list.rebuild(context, given, options); }, is_refused(text));
      expect_found_pairs(context, list, points, good.search);
    };
    expect_refusal(with_each(points, [](auto& p, Index i) { p[1] = i < 9 ? p[1] : NAN; }), good,
                   "points[9]");
    auto negative = radii;
    negative[4] = -0.1F;
    expect_refusal(points, {{.radii = Radii{RadiusRule::max, negative}}, 0.3, true},
                   "radii.of_points[4] is -0.1");
    expect_refusal({points.begin(), points.end() - 1}, good, "radii.of_points has 50");
    expect_refusal(points, {{.cutoff = -0.1}, 0.3}, "cutoff is -0.1");
    expect_refusal(points, {{}, 0.3}, "cutoff is not set");
    expect_refusal(points, {good.search, -1}, "skin is -1");
    expect_refusal(points, {{.cutoff = 1.0, .cell = PeriodicCell{}}}, "cell is singular");
    expect_refusal(points, {{.cutoff = 1.0, .contents = {.order = RowOrder::by_distance}}},
                   "by_distance");
    std::vector<std::uint64_t> ids(points.size());
    std::iota(ids.begin(), ids.end(), 0);
    ids[30] = ids[20] = 8;
    expect_refusal(points, {good.search, 0.3, true, ids}, "ids[20] is 8");
    ids.pop_back();
    expect_refusal(points, {good.search, 0.3, true, ids}, "ids has 49");
    EXPECT_EQ(list.builds(), 1);
  });
}

TEST(VerletList, RefusesToBeReadOutOfTurn) {
  on_every_target([](Context& context) {
    const VerletOptions options{{.cutoff = 1.0}, 0.1, true};
    FloatList list;
    PairHistory<int> ages;
    EXPECT_THROW(visited_pairs(context, list), std::logic_error);
    EXPECT_TRUE(list.update(context, Cloud<float>{}, options));
    EXPECT_FALSE(list.update(context, Cloud<float>{}, options));
    EXPECT_TRUE(ages_of(context, list, ages).empty());

    const Cloud<float> points{{0, 0, 0}, {1, 0, 0}};
    EXPECT_TRUE(list.needs_rebuild(context, points, options));
    EXPECT_THROW(visited_pairs(context, list), std::logic_error);
    list.rebuild(context, points, options);
    list.rebuild(context, points, options);
    EXPECT_EQ(visited_pairs(context, list).size(), 2);
    EXPECT_THROW(ages_of(context, list, ages), std::logic_error);
    list.rebuild(context, points, {options.search});
    EXPECT_THROW(list.previous_entries(), std::logic_error);
  });
}

}  // namespace
}  // namespace kith::testing
