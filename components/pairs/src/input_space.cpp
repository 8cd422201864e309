#include <algorithm>
#include <limits>

#include "input_parts.hpp"
#include "kith/buffer/execution/for_each.hpp"
#include "kith/geometry/bounds.hpp"
#include "kith/pairs/detail/row_search.hpp"
#include "lattice_extent.hpp"

namespace kith::detail {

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
                  for (Index id = start[system] + Team::rank(), last = start[system + 1]; id < last;
                       id += Team::size)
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

/// None in open space, one that all points share, or one for each system.
template <Precision Real>
std::vector<Lattice<Real>> lattices_of(const SearchOptions& options,
                                       const SearchInput<Real>& input) {
  const int dimensions = input.points.points.dimensions();
  const auto cells = options.systems ? options.systems->cells : std::span<const PeriodicCell>{};
  if (cells.empty()) {
    if (!options.cell || options.cell->periodic == std::array{false, false, false}) return {};
    return {lattice_of<Real>(*options.cell, dimensions, "cell")};
  }
  if (options.cell) refuse_input("cell and systems.cells are both set");
  if (cells.size() != input.systems)
    refuse_input("systems.cells has ", cells.size(), " cells for ", input.systems, " systems");
  std::vector<Lattice<Real>> lattices;
  lattices.reserve(cells.size());
  for (const PeriodicCell& cell : cells)
    lattices.push_back(lattice_of<Real>(cell, dimensions, "systems.cells", lattices.size()));
  return lattices;
}

/// Puts one lattice in the context's memory, with its corner at the origin or half a cell before
/// it, whichever leaves more of a sample of the points where they are.
template <Precision Real>
Buffer<Lattice<Real>> upload_with_corner(Context& context, Lattice<Real>& lattice,
                                         const PointsView<Real>& points) {
  Buffer<Lattice<Real>> resident(context, 1);
  Readback<Vec3<double>> corner(context);
  for_each_team(
      context, 1,
      [lattice, points, target = resident.data(), report = corner.slot()]<TeamType Team>(
          Team, Index) KITH_INLINE_LAMBDA {
        constexpr Index samples = 256;
        constexpr Index vote_bits = 10;
        Index votes = 0;  // for each axis: 0 to stay at the origin, 2 to move, 1 for neither
        for (Index sample = Team::rank(); sample < samples; sample += Team::size) {
          const auto id = static_cast<Index>(sample * 0x9E3779B9U * Offset{points.size()} >> 32);
          const Vec3<double> parts = lattice.fractions(points[id]);
          for (int m = 0; m < 3; ++m)
            votes += (1U + (parts[m] < 0 && parts[m] >= -0.5 ? 1 : 0) -
                      (parts[m] >= 0.5 && parts[m] < 1 ? 1 : 0))
                     << (m * vote_bits);
        }
        votes = team_reduce<Team>(votes, Index{0}, std::plus<Index>{});
        if (Team::rank() != 0) return;
        Vec3<double> chosen{};
        for (int m = 0; m < 3; ++m)
          chosen[m] = (votes >> (m * vote_bits)) % (1U << vote_bits) > samples ? -0.5 : 0;
        *target = lattice;
        *report = target->corner = chosen;
      });
  lattice.corner = corner.get();
  return resident;
}

/// A lower bound on the entries of the list, from the lattices alone.
template <Precision Real>
double fewest_entries(const SearchOptions& options, const SearchInput<Real>& input,
                      const std::vector<Lattice<Real>>& lattices, double cutoff, double thickness) {
  if (options.rows || options.row_subset.is_set()) return 0;
  double entries = 0;
  for (Index system = 0; system < input.systems; ++system) {
    const auto size_in = [&](std::span<const Index> starts) {
      return starts[system + 1] - starts[system];
    };
    double points = input.points.points.size();
    double rows = input.terms.rows;
    if (options.systems) {
      points = size_in(options.systems->starts);
      rows = input.queries ? size_in(options.systems->query_starts) : points;
    }
    const Lattice<Real>& lattice = lattices[lattices.size() == 1 ? 0 : system];
    entries +=
        rows * std::max(0.0, points * fewest_images_in_range(lattice, cutoff, thickness) - 1);
  }
  return options.half ? entries / 2 : entries;
}

template <Precision Real>
void add_space(Context& context, const SearchOptions& options, CutoffRange cutoffs, Purpose purpose,
               SearchInput<Real>& input) {
  if (options.systems) add_systems(context, *options.systems, input);
  std::vector<Lattice<Real>> lattices = lattices_of(options, input);
  if (lattices.empty() || input.points.items == 0) {
    input.space = {bounds_of(context, input.points.points, "points"), cutoffs.reach};
    if (input.queries)
      bounds_of(context, input.queries->points, "queries");  // throws if not finite
    return;
  }

  const Lattice<Real>* const resident =
      input.terms.rule_arrays
          .add(lattices.size() == 1
                   ? upload_with_corner(context, lattices.front(), input.points.points)
                   : upload(context, lattices))
          .data();
  const auto periodic = [&](SourceSet<Real>& set) {
    set.lattices = {resident, lattices.size() == 1 ? nullptr : set.system_of_point};
    return PeriodicSet<Real>{set.points, set.lattices};
  };
  ImagePlan<Real> plan(context, periodic(input.points),
                       input.queries ? std::optional(periodic(*input.queries)) : std::nullopt,
                       lattices, cutoffs.reach);
  if (purpose == Purpose::one_list)
    check_room_for_entries(
        context, fewest_entries(options, input, lattices, cutoffs.least, plan.diameter()));
  const auto& images = input.source_arrays.add(std::move(plan).make_ghosts(context));

  input.space = images.space;
  input.points.wrapped = images.of_points.wrapped.data();
  input.points.ghosts = images.of_points.ghosts.data();
  input.points.items += static_cast<Index>(images.of_points.ghosts.size());
  input.points.keeps_origins = purpose == Purpose::any || options.contents != ListContents{};
  if (input.queries) {
    input.queries->wrapped = images.of_queries.wrapped.data();
    input.queries->keeps_origins = input.points.keeps_origins;
  }

  // Rounding the two squared distances, and the limits that lanes compare with, widens the doubt.
  using Limits = std::numeric_limits<Real>;
  const double error = input.space.error + 4 * double{Limits::epsilon()} * cutoffs.reach;
  PairRules<Real>& rules = input.terms.rules;
  rules.doubt = static_cast<Real>(error * (2 * cutoffs.reach + error) + 4 * double{Limits::min()});
  rules.own_images = input.space.own_images && !input.queries;
  rules.lattices = input.queries.value_or(input.points).lattices;
}

template void add_space(Context&, const SearchOptions&, CutoffRange, Purpose, SearchInput<float>&);
template void add_space(Context&, const SearchOptions&, CutoffRange, Purpose, SearchInput<double>&);

}  // namespace kith::detail
