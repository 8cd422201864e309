// Every kind of call, each set up to replace an earlier result.
#pragma once

#include <functional>
#include <memory>
#include <numeric>

#include "../../radixtree/shapes/scenes.hpp"
#include "kith/neighbours.hpp"
#include "kith/sorting.hpp"
#include "support/large_lists.hpp"
#include "support/option_properties.hpp"

namespace kith::testing {

/// The bytes of some results, end to end.
struct Snapshot {
  std::string bytes;

  template <Viewable Values>
  Snapshot& add(const Values& values) {
    const auto copy = download(values);
    bytes.append(reinterpret_cast<const char*>(copy.data()), copy.size() * sizeof(copy[0]));
    return *this;
  }
  Snapshot& add(const NeighbourList& list) {
    const detail::ListColumns& columns = list.storage().columns;
    if (columns.shifts) add(list.shifts());
    if (columns.tags) add(list.tags());
    if (std::get<0>(columns.distances)) add(list.distances<float>());
    return add(list.offsets()).add(list.indices());
  }

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

struct Job {
  std::function<void()> call;
  std::function<Snapshot()> result;
  /// What a call that fails must leave as it was.
  std::function<Snapshot()> kept = result;
};

/// All on the host, so that a device has to stage it too.
struct JobInput {
  explicit JobInput(Index count)
      : before(uniform_cloud<float>(count, 1)),
        after(uniform_cloud<float>(count, 2)),
        cutoff(cutoff_for(6, count)),
        radii(count, static_cast<float>(cutoff / 2)),
        ids(count),
        balls(RandomScene<float>::plain(3).shapes<Sphere<float>>(count, cutoff / 2)),
        moved_balls(RandomScene<float>::plain(4).shapes<Sphere<float>>(count, cutoff / 2)),
        rays(RandomScene<float>::plain(5).rays(count / 8, balls)) {
    radii[1] = 2;                                           // one long row
    std::fill_n(after.begin(), 100, Vec3<float>{1, 1, 1});  // a crowd
    std::iota(ids.rbegin(), ids.rend(), 7);
  }

  Cloud<float> before;
  Cloud<float> after;
  double cutoff;
  std::vector<float> radii;
  std::vector<std::uint64_t> ids;
  std::vector<Sphere<float>> balls;
  std::vector<Sphere<float>> moved_balls;
  std::vector<Ray<float>> rays;
  PeriodicCell cell{{{{1, 0, 0}, {0.3, 1, 0}, {0, -0.2, 1}}}};
};

/// Makes jobs that refer to this object, its context and its input.
class Jobs {
 public:
  using Maker = std::function<Job()>;

  Jobs(Context& context, const JobInput& input) : context_(context), in_(input) {}

  std::vector<std::pair<std::string, Maker>> all() {
    std::vector<std::pair<std::string, Maker>> jobs;
    constexpr ListContents extras{
        .shifts = true, .distances = true, .order = RowOrder::by_distance};
    for (const Method method : {Method::grid, Method::tree}) {
      const auto add = [&](const std::string& name, SearchOptions options) {
        options.method = method;
        jobs.emplace_back(name + (method == Method::grid ? " by grid" : " by tree"),
                          [this, options] { return list(options); });
      };
      add("list", {.cutoff = in_.cutoff});
      add("periodic list", {.cutoff = in_.cutoff, .cell = in_.cell, .contents = extras});
      if (method == Method::tree) add("radii", {.radii = Radii{RadiusRule::sum, in_.radii}});
    }
    jobs.emplace_back("filter", [this] { return filtered_list(); });
    jobs.emplace_back("nearest", [this] { return nearest_list({.k = 4}); });
    jobs.emplace_back("periodic nearest", [=, this] {
      return nearest_list({.k = 3, .within = 0.2, .cell = in_.cell, .contents = extras});
    });
    jobs.emplace_back("groups", [this] { return groups(); });
    jobs.emplace_back("Verlet list", [this] { return verlet(); });
    jobs.emplace_back("sets", [this] { return sets(); });
    jobs.emplace_back("refit", [this] { return point_refit(); });
    jobs.emplace_back("refit of shapes", [this] { return shape_refit(); });
    jobs.emplace_back("overlaps", [this] { return overlaps(); });
    jobs.emplace_back("rays", [this] { return hits(); });
    jobs.emplace_back("sort", [this] { return sort(); });
    return jobs;
  }

 private:
  /// `change(state)` is the call, and `read(state)` its result.
  template <class State, class Change, class Read>
  static Job job_on(State first, const Change& change, const Read& read) {
    const auto state = std::make_shared<State>(std::move(first));
    return {[=] { change(*state); }, [=] { return read(*state); }};
  }

  /// The earlier list has room for some later ones, and not for others.
  template <std::invocable<NeighbourList&> Change>
  Job replacing_a_list(const Change& change) {
    return job_on(find_neighbours(context_, in_.before,
                                  {.cutoff = in_.cutoff, .contents = {.distances = true}}),
                  change, [](const NeighbourList& list) { return Snapshot().add(list); });
  }

  Job list(const SearchOptions& options) {
    return replacing_a_list(
        [this, options](NeighbourList& list) { rebuild(context_, list, in_.after, options); });
  }

  Job filtered_list() {
    return replacing_a_list([this](NeighbourList& list) {
      Grid<float>(context_, {view_points(in_.after)}, {.cutoff = in_.cutoff})
          .build_list(context_, list, OddOnesOut{});
    });
  }

  Job nearest_list(const NearestOptions& options) {
    return replacing_a_list([this, options](NeighbourList& list) {
      list = to_host(context_, nearest(context_, in_.before, in_.after, options));
    });
  }

  Job groups() {
    return job_on(
        find_groups(context_, in_.before, {.link = in_.cutoff}),
        [this](Groups& found) {
          found = find_groups(context_, in_.after,
                              {.link = in_.cutoff, .min_points = 7, .cell = in_.cell});
        },
        [](const Groups& found) { return Snapshot().add(found.labels); });
  }

  Job verlet() {
    const VerletOptions options{
        .search = {.cutoff = in_.cutoff, .cell = in_.cell, .contents = {.distances = true}},
        .skin = in_.cutoff / 10,
        .history = true,
        .ids = in_.ids};
    VerletList<float> first;
    first.update(context_, in_.before, options);
    return job_on(
        std::move(first),
        [this, options](VerletList<float>& list) { list.update(context_, in_.after, options); },
        [this](VerletList<float>& list) {
          return Snapshot().add(list.candidates(context_)).add(list.previous_entries());
        });
  }

  Job sets() {
    const auto search =
        std::make_shared<SetSearch<float>>(std::vector<SetLink>{{0, 0}, {0, 1}, {1, 0}, {1, 1}},
                                           SetOptions{.cutoff = in_.cutoff, .cell = in_.cell});
    for (const Index set : {0, 1}) search->place(context_, set, in_.before);
    search->update(context_);
    return {
        [this, search] {
          search->place(context_, 0, in_.after);
          search->update(context_);
        },
        [=] {
          return Snapshot().add(search->list(0, 0)).add(search->list(0, 1)).add(search->list(1, 0));
        },
        [=] { return Snapshot().add(search->list(1, 1)); }};
  }

  Job point_refit() {
    return job_on(
        Tree(context_, in_.before),
        [this](PointTree<float>& tree) {
          tree.refit(context_, in_.after, {.cell = in_.cell, .radii = in_.radii});
        },
        [this](const PointTree<float>& tree) {
          return Snapshot().add(nearest(context_, Cloud<float>{{0, 0, 0}}, tree, {.k = 9}));
        });
  }

  Job shape_refit() {
    return job_on(
        Tree(context_, in_.balls),
        [this](Tree<Sphere<float>>& tree) { tree.refit(context_, in_.moved_balls); },
        [this](const Tree<Sphere<float>>& tree) {
          const std::vector<Sphere<float>> probe{{{0.5, 0.5, 0.5}, 0.3F}};
          return Snapshot().add(find_overlaps(context_, probe, tree));
        });
  }

  Job overlaps() {
    return replacing_a_list([this](NeighbourList& list) {
      list = find_overlaps(context_, in_.moved_balls, Tree(context_, in_.balls));
    });
  }

  Job hits() {
    return job_on(
        find_all_hits(context_, in_.rays, Tree(context_, in_.balls)),
        [this](HitList<float>& list) {
          list = find_all_hits(context_, in_.rays, Tree(context_, in_.moved_balls));
        },
        [](const HitList<float>& list) { return Snapshot().add(list.indices()).add(list.t()); });
  }

  Job sort() {
    return job_on(
        std::pair(in_.ids, in_.before),
        [this](auto& arrays) { sort_by_key(context_, arrays.first, arrays.second); },
        [](const auto& arrays) { return Snapshot().add(arrays.first).add(arrays.second); });
  }

  Context& context_;
  const JobInput& in_;
};

}  // namespace kith::testing
