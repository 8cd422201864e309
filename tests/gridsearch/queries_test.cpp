// A built grid searched with new queries.
#include "kith/gridsearch.hpp"
#include "support/random_search.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

template <Precision Real>
Entries<Real> listed_entries(Context& context, const Grid<Real>& grid) {
  NeighbourList list;
  grid.build_list(context, list);
  EXPECT_EQ(grid.count(context).total, list.entries());
  return sorted(entries_of<Real>(context, list));
}

/// The first grid has seen the points alone, with cutoffs that are long enough for any queries.
template <Precision Real>
void new_queries_match() {
  int cases = 0;
  int served = 0;
  for (unsigned seed = 0; cases < 100; ++seed) {
    const RandomSearch<Real> search(seed);
    SearchOptions options = search.options();
    if (!search.sets().queries || options.systems || search.points().empty()) continue;
    SCOPED_TRACE(describe("seed ", seed));
    options.contents = everything;
    const Cloud<Real> first_query{search.points().front()};
    const std::vector<Real> first_radius{2};
    const std::vector<Index> first_type{0};
    SearchOptions first{options.cutoff, options.radii, options.types};
    first.cell = options.cell;
    if (first.cutoff) *first.cutoff *= seed % 3 == 0 ? 1 : 1.1;
    if (first.radii) first.radii->of_queries = first_radius;
    if (first.types) first.types->of_queries = first_type;
    const Entries<Real> expected = search.answer();
    bool was_served = false;
    on_every_target([&](Context& context) {
      const auto grid = Grid(context, first_query, search.points(), first)
                            .with_queries(context, search.homes(), options);
      was_served = grid.has_value();
      if (!grid) return;
      EXPECT_EQ(grid->points(), search.points().size());
      EXPECT_EQ(listed_entries(context, *grid), expected);
    });
    ++cases;
    served += was_served ? 1 : 0;
  }
  EXPECT_GT(served, 80);
}

TEST(GridWithQueries, MatchesTheReferenceInFloat) { new_queries_match<float>(); }
TEST(GridWithQueries, MatchesTheReferenceInDouble) { new_queries_match<double>(); }

TEST(GridWithQueries, NeedsNeitherThePointsNorTheMemoryToBinThem) {
  on_every_target([](Context& context) {
    for (const PeriodicCell& cell : {open_space, PeriodicCell::orthorhombic(20, 20, 20)}) {
      const SearchOptions options{.cutoff = 1.0, .cell = cell, .contents = everything};
      auto points = uniform_cloud<float>(30000, 1, 20);
      const auto queries = uniform_cloud<float>(40, 2, 21);
      const auto expected = listed_entries(context, Grid(context, queries, points, options));
      const Grid first(context, points, {.cutoff = 1.0, .half = true, .cell = cell});
      std::ranges::fill(points, Vec3<float>{NAN, NAN, NAN});

      Context frugal({context.device(), context.threads(), context.simd(), 30000 * 12});
      EXPECT_EQ(listed_entries(frugal, first.with_queries(frugal, queries, options).value()),
                expected);
    }
  });
}

TEST(GridWithQueries, DeclinesWhatItsPointsWereNotBinnedFor) {
  on_every_target([](Context& context) {
    const auto points = uniform_cloud<float>(100, 3, 5);
    const std::vector radii(points.size(), 0.1F);
    const auto cell = PeriodicCell::orthorhombic(5, 5, 5);
    const Grid grid(context, points, {.cutoff = 1.0, .cell = cell});
    const auto serves = [&](const Cloud<float>& queries, const SearchOptions& options) {
      return grid.with_queries(context, queries, options).has_value();
    };
    EXPECT_TRUE(serves(points, {.cutoff = 1.0, .cell = cell}));
    EXPECT_TRUE(serves(points, {.radii = Radii{RadiusRule::gather, {}, radii}, .cell = cell}));
    EXPECT_FALSE(serves(points, {.radii = Radii{RadiusRule::sum, radii, radii}, .cell = cell}));
    EXPECT_FALSE(serves(points, {.cutoff = 1.01, .cell = cell}));
    EXPECT_FALSE(serves(points, {.cutoff = 1.0}));
    EXPECT_FALSE(serves(points, {.cutoff = 1.0, .cell = PeriodicCell::orthorhombic(5, 5, 6)}));
    EXPECT_FALSE(serves({{1e5, 0, 0}}, {.cutoff = 1.0, .cell = cell}));
    const auto bad_query = [&] { serves({{0, 0, 0}, {NAN, 0, 0}}, {.cutoff = 1.0, .cell = cell}); };
    EXPECT_THAT(bad_query, is_refused("queries[1]"));
  });
}

}  // namespace
}  // namespace kith::testing
