// Two fluids and a wall.
#include <kith/neighbours.hpp>

#include "support/all_images.hpp"
#include "support/refusal.hpp"

namespace kith::testing {
namespace {

constexpr Index water = 0;
constexpr Index oil = 1;
constexpr Index wall = 7;

std::vector<SetLink> fluid_links() {
  return {{oil, water}, {water, water}, {water, oil}, {water, wall}, {oil, wall}, {wall, water}};
}

struct Body {
  Cloud<double> points;
  std::vector<double> radii;

  Body() = default;
  Body(std::size_t count, unsigned seed, double largest)
      : points(uniform_cloud<double>(count, seed, 4)) {
    for (std::size_t i = 0; i < count; ++i) radii.push_back(largest / double(1 + i % 3));
  }
};

Entries<double> pairs_between(const Body& from, const Body& to, const SetOptions& options) {
  const bool same = &from == &to;
  Entries<double> entries;
  for (Index i = 0; i < from.points.size(); ++i)
    for (Index j = same && options.half ? i + 1 : 0; j < to.points.size(); ++j) {
      double cutoff = options.cutoff.value_or(from.radii[i]);
      if (options.radii == RadiusRule::sum) cutoff += to.radii[j];
      if (options.radii == RadiusRule::max) cutoff = std::max(cutoff, to.radii[j]);
      if (!same || i != j)
        add_images(entries, i, j, from.points[i], to.points[j], options.cell.value_or(open_space),
                   cutoff);
    }
  return entries;
}

TEST(SetSearch, MatchesTheReferenceAndIndexesAStaticSetOnce) {
  constexpr PeriodicCell channel{{{{4, 0, 0}, {1, 4, 0}, {}}}, {true, true, false}};
  for (SetOptions options :
       {SetOptions{.cutoff = 0.9}, SetOptions{.cutoff = 0.9, .half = true, .cell = channel},
        SetOptions{.radii = RadiusRule::gather, .cell = channel},
        SetOptions{.radii = RadiusRule::max},
        SetOptions{.radii = RadiusRule::sum, .cell = channel}})
    on_every_target([&](Context& context) {
      options.contents = everything;
      SetSearch<double> search(fluid_links(), options);
      std::map<Index, Body> bodies{{wall, Body(60, 1, 0.5)}};
      search.place(context, wall, Body(bodies[wall]).points, bodies[wall].radii);
      for (unsigned step = 0; step < 3; ++step) {
        bodies[water] = Body(40 + step, 10 + step, 0.7);
        bodies[oil] = Body(step == 1 ? 0 : 20, 20 + step, 0.6);
        for (const Index set : {water, oil})
          search.place(context, set, upload(context, bodies[set].points), bodies[set].radii);
        search.update(context);
        for (const auto [from, to] : fluid_links()) {
          EXPECT_EQ(search.list(from, to).size(), bodies[from].points.size());
          EXPECT_EQ(sorted(entries_of<double>(context, search.list(from, to))),
                    pairs_between(bodies[from], bodies[to], options))
              << "from " << from << " to " << to << " at step " << step;
        }
      }
      EXPECT_EQ(search.times_indexed(wall), 1);
      EXPECT_EQ(search.times_indexed(water), 3);
    });
}

TEST(SetSearch, AStepTakesNoMemoryInProportionToAStaticSet) {
  on_every_target([](Context& context) {
    constexpr std::size_t wall_points = 40000;
    SetSearch<double> search({{water, water}, {water, wall}},
                             {.cutoff = 0.2, .cell = PeriodicCell::orthorhombic(4, 4, 4)});
    search.place(context, wall, Body(wall_points, 1, 0).points);
    search.place(context, water, Body(50, 2, 0).points);
    search.update(context);

    Context frugal({context.device(), context.threads(), context.simd(), wall_points * 12});
    search.place(frugal, water, Body(50, 3, 0).points);
    search.update(frugal);
    const auto counts = sum_over_neighbours(frugal, search.grid(frugal, water, wall),
                                            [](const Pair<double>&) { return Offset{1}; });
    EXPECT_GT(search.list(water, wall).entries(), 500);
    EXPECT_EQ(sum(frugal, counts), search.list(water, wall).entries());
  });
}

TEST(SetSearch, IndexesAgainForGrowingRadiiOrANewCell) {
  on_every_target([](Context& context) {
    SetOptions options{.radii = RadiusRule::gather, .contents = everything};
    SetSearch<double> search({{water, wall}}, options);
    const Body walls(60, 1, 0);
    search.place(context, wall, walls.points);
    const auto times_indexed_for = [&](double radius) {
      const Body fluid(20, 2, radius);
      search.place(context, water, fluid.points, fluid.radii);
      search.update(context);
      EXPECT_EQ(sorted(entries_of<double>(context, search.list(water, wall))),
                pairs_between(fluid, walls, options));
      return search.times_indexed(wall);
    };
    EXPECT_EQ(times_indexed_for(1), 1);
    EXPECT_EQ(times_indexed_for(1.05), 2);
    EXPECT_EQ(times_indexed_for(1.2), 2);
    options.cell = PeriodicCell::orthorhombic(4, 4, 4);
    search.set_options(options);
    EXPECT_EQ(times_indexed_for(1.2), 3);
  });
}

TEST(SetSearch, RefusesBadInputAndKeepsItsLists) {
  on_every_target([](Context& context) {
    SetSearch<double> search({{water, wall}}, {.radii = RadiusRule::sum});
    Body body(30, 1, 0.5);
    search.place(context, water, body.points, body.radii);
    EXPECT_THAT([&] { search.update(context); }, is_refused("set 7 is not placed"));
    search.place(context, wall, body.points);
    EXPECT_THAT([&] { search.update(context); }, is_refused("set 7 was placed without radii"));
    search.place(context, wall, body.points, body.radii);
    EXPECT_THROW(search.list(water, wall), std::logic_error);
    search.update(context);
    const Table before = table_of(search.list(water, wall));

    const auto place = [&] { search.place(context, water, body.points, body.radii); };
    body.radii[3] = -1;
    EXPECT_THAT(place, is_refused("set 0's radii[3]"));
    body.points[5][0] = NAN;
    EXPECT_THAT(place, is_refused("set 0's points[5]"));
    EXPECT_THAT([&] { search.place(context, oil, body.points); }, is_refused("no set 1"));
    EXPECT_THAT([&] { search.list(wall, water); }, is_refused("no link from set 7 to set 0"));
    EXPECT_THAT([&] { search.set_options({}); }, is_refused("exactly one"));
    EXPECT_THAT([&] { search.set_options({.cutoff = -1}); }, is_refused("cutoff is -1"));
    EXPECT_EQ(table_of(search.list(water, wall)), before);
  });
}

}  // namespace
}  // namespace kith::testing
