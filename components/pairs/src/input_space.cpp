#include <algorithm>
#include <limits>

#include "input_parts.hpp"
#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "kith/geometry/bounds.hpp"
#include "kith/pairs/detail/row_search.hpp"
#include "lattice_extent.hpp"

namespace kith::detail {
namespace {

struct SystemTable {
  Buffer<Index> starts;
  Buffer<Index> system_of_point;
};

SystemTable table_of_systems(Context& context, std::span<const Index> starts, Index systems,
                             Index points, std::string_view name) {
  if (starts.size() != std::size_t{systems} + 1)
    refuse_input(name, " has ", starts.size(), " elements; ", systems, " systems need one more");
  if (starts.front() != 0 || starts.back() != points)
    refuse_input(name, " runs from ", starts.front(), " to ", starts.back(), ", not from 0 to ",
                 points);
  if (const auto fall = std::ranges::is_sorted_until(starts); fall != starts.end())
    refuse_input(name, "[", fall - starts.begin(), "] is below the start before it");
  SystemTable table{upload(context, starts), Buffer<Index>(context, points)};
  for_each_team(context, systems,
                [start = table.starts.data(),
                 system_of = table.system_of_point.data()]<TeamType Team>(Team, Index system) {
                  const Index last = start[system + 1];
                  for (Index id = start[system] + Team::rank(); id < last; id += Team::size)
                    system_of[id] = system;
                });
  return table;
}

template <Precision Real>
void add_systems(Context& context, const Systems& systems, SearchInput<Real>& input) {
  if (systems.starts.empty() || systems.starts.size() > most_points)
    refuse_input("systems.starts has ", systems.starts.size(),
                 " elements; it needs one more than there are systems");
  if (!input.queries && !systems.query_starts.empty())
    refuse_input("systems.query_starts is set, but the search has no queries");
  input.systems = static_cast<Index>(systems.starts.size() - 1);
  const auto add_to = [&](SourceSet<Real>& set, std::span<const Index> starts,
                          std::string_view name) {
    const SystemTable& table = input.terms.rule_arrays.add(
        table_of_systems(context, starts, input.systems, set.points.size(), name));
    input.terms.rules.system_of_home = set.system_of_point = table.system_of_point.data();
    return table.starts.data();
  };
  input.terms.rules.system_starts = add_to(input.points, systems.starts, "systems.starts");
  if (input.queries) add_to(*input.queries, systems.query_starts, "systems.query_starts");
}

/// Whether positions across the cell would be rounded by a fair part of the reach.
template <Precision Real>
bool is_vast(const Lattice<Real>& lattice, double reach) {
  return std::ranges::max(lattice.heights) * std::numeric_limits<Real>::epsilon() > reach / 1024;
}

template <Precision Real>
Box<Real> bounds_of_both(Context& context, const SearchInput<Real>& input) {
  const Box<Real> box = bounds_of(context, input.points.points, "points");
  return input.queries ? merge(box, bounds_of(context, input.queries->points, "queries")) : box;
}

/// On the host: none in open space, one that all points share, or one for each system.
template <Precision Real>
Buffer<Lattice<Real>> lattices_of(Context& context, const SearchOptions& options,
                                  const SearchInput<Real>& input, double reach) {
  auto cells = options.systems ? options.systems->cells : std::span<const PeriodicCell>{};
  const bool shared = cells.empty();
  if (shared) {
    if (!is_periodic(options.cell)) return {};
    cells = {&*options.cell, 1};
  } else if (options.cell) {
    refuse_input("cell and systems.cells are both set");
  } else if (cells.size() != input.systems) {
    refuse_input("systems.cells has ", cells.size(), " cells for ", input.systems, " systems");
  }
  Buffer<Lattice<Real>> lattices(context.host_pool(), cells.size());
  Index any_vast = 0;
  const auto convert = [&, dimensions = input.points.points.dimensions()](std::size_t i) {
    lattices.view()[i] = shared ? lattice_of<Real>(cells[i], dimensions, "cell")
                                : lattice_of<Real>(cells[i], dimensions, "systems.cells", i);
    if (is_vast(lattices.view()[i], reach)) atomic_store(&any_vast, 1);
  };
  // An exception cannot leave a thread, so the first bad cell is converted again outside.
  std::size_t first_bad = cells.size();
  for_each_on_host(context, cells.size(), lattices_per_task, [&](std::size_t i) {
    try {
      convert(i);
    } catch (const std::invalid_argument&) {
      atomic_min(&first_bad, i);
    }
  });
  if (first_bad < cells.size()) convert(first_bad);
  if (any_vast != 0 && input.points.items > 0) {
    const Box<Real> box = bounds_of_both(context, input);
    for (Lattice<Real>& lattice : lattices.view()) open_unused_directions(lattice, box, reach);
  }
  return lattices;
}

/// A lower bound on the entries of the list, from the lattices alone.
template <Precision Real>
double fewest_entries(const SearchOptions& options, const SearchInput<Real>& input,
                      const Buffer<Lattice<Real>>& lattices, double cutoff, double thickness) {
  if (options.row_subset.is_set() || (options.rows && options.half)) return 0;
  const IndexRange chosen = options.rows.value_or(IndexRange{0, input.terms.rows});
  double entries = 0;
  for (Index system = 0; system < input.systems; ++system) {
    IndexRange points{0, input.points.points.size()};
    IndexRange homes{0, input.terms.rows};
    if (options.systems) {
      const auto range_in = [&](std::span<const Index> starts) {
        return IndexRange{starts[system], starts[system + 1]};
      };
      points = range_in(options.systems->starts);
      homes = input.queries ? range_in(options.systems->query_starts) : points;
    }
    const double rows = static_cast<double>(std::min(homes.last, chosen.last)) -
                        std::max(homes.first, chosen.first);
    const Lattice<Real>& lattice = lattices.view()[lattices.size() == 1 ? 0 : system];
    entries += std::max(0.0, rows) *
               std::max(0.0, (points.last - points.first) *
                                     fewest_images_in_range(lattice, cutoff, thickness) -
                                 1);
  }
  return options.half ? entries / 2 : entries;
}

}  // namespace

template <Precision Real>
void add_space(Context& context, const SearchOptions& options, CutoffRange cutoffs, Purpose purpose,
               SearchInput<Real>& input) {
  if (options.systems) add_systems(context, *options.systems, input);
  Buffer<Lattice<Real>> lattices = lattices_of(context, options, input, cutoffs.reach);
  if (lattices.empty() || input.points.items == 0) {
    input.space = {Box<Real>::empty(), cutoffs.reach};
    if (purpose != Purpose::over_tree)
      input.space.bounds = bounds_of(context, input.points.points, "points");
    if (input.queries)
      bounds_of(context, input.queries->points, "queries");  // throws if not finite
    return;
  }

  auto& resident = input.terms.rule_arrays.add(Buffer<Lattice<Real>>(context, lattices.size()));
  const auto periodic = [&](SourceSet<Real>& set) {
    set.lattices = {resident.data(), lattices.size() == 1 ? nullptr : set.system_of_point};
    return PeriodicSet<Real>{set.points, set.lattices};
  };
  ImagePlan<Real> plan(context, periodic(input.points),
                       input.queries ? std::optional(periodic(*input.queries)) : std::nullopt,
                       lattices.view(), resident.view(), cutoffs.reach);
  if (purpose == Purpose::one_list && plan.reaches_past_a_cell())
    check_room_for_entries(
        context, fewest_entries(options, input, lattices, cutoffs.least, plan.diameter()));
  const auto& images = input.source_arrays.add(std::move(plan).finish(context));

  input.space = images.space;
  (input.queries ? *input.queries : input.points).sheltered_depth = images.space.sheltered_depth;
  input.points.wrapped = images.of_points.wrapped.data();
  input.points.ghosts = images.of_points.ghosts.data();
  input.points.items += static_cast<Index>(images.of_points.ghost_count);
  input.points.keeps_origins =
      !context.is_host() || purpose == Purpose::any || options.contents != ListContents{};
  if (input.queries) {
    input.queries->wrapped = images.of_queries.wrapped.data();
    input.queries->keeps_origins = input.points.keeps_origins;
  }

  PairRules<Real>& rules = input.terms.rules;
  rules.doubt = doubt_for<Real>(input.space.error, cutoffs.reach);
  rules.own_images = input.space.own_images && !input.queries;
  rules.lattices = input.queries.value_or(input.points).lattices;
}

template void add_space(Context&, const SearchOptions&, CutoffRange, Purpose, SearchInput<float>&);
template void add_space(Context&, const SearchOptions&, CutoffRange, Purpose, SearchInput<double>&);

}  // namespace kith::detail
