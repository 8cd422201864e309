// What every search command does round its search.
#pragma once

#include <variant>

#include "error_sources.hpp"
#include "inputs.hpp"
#include "kith/geometry/points.hpp"
#include "outputs.hpp"
#include "program.hpp"
#include "report.hpp"

namespace kith::cli {

template <Precision Real>
PointsView<Real> points_of(const io::PointCloud<Real>& set) {
  return interleaved_points(set.coordinates.data(), set.size(), set.dimensions);
}

/// A file's points, and any radii, in the context's memory.
template <Precision Real>
struct ResidentSet {
  ResidentSet(Context& context, const io::PointCloud<Real>& set)
      : points(upload(context, points_of(set))), radii(upload(context, set.radii)) {}

  Points<Real> points;
  Buffer<Real> radii;
};

/// The inputs, where a timed search finds them.
template <Precision Real>
struct Resident {
  Resident(Context& context, const Inputs<Real>& inputs)
      : searched(context, inputs.points), cell(inputs.cell) {
    if (inputs.queries) queries.emplace(context, *inputs.queries);
  }

  /// Returns `search(points)`, or `search(queries, points)` if there are queries.
  template <class Search>
  auto with_sets(const Search& search) const {
    return queries ? search(queries->points, searched.points) : search(searched.points);
  }

  ResidentSet<Real> searched;
  std::optional<ResidentSet<Real>> queries;
  std::optional<PeriodicCell> cell;
};

/// Formats the Findings that `search()` returns, and traces its errors to their files.
template <Precision Real, std::invocable Search>
std::string report_search(const Inputs<Real>& inputs, const CommonOptions& options, Device device,
                          bool prints_notes, const Search& search) {
  if (prints_notes) print_notes(inputs.points.notes);
  if (prints_notes && inputs.queries) print_notes(inputs.queries->notes);
  try {
    const Findings findings = search();
    if (prints_notes) print_notes(notes_on(findings, options));
    return format_search(report_on(inputs, device), findings, options.json);
  } catch (const std::exception& error) {
    throw_with_source(error, options);
    throw;
  }
}

/// Reads the files, calls `search(context, resident, command)` for the Findings, and formats them.
template <class SearchCommand, class Search>
std::string run_search(const SearchCommand& command, const Search& search) {
  const CommonOptions& options = command.search;
  check_output(options);
  Context context({.device = options.device});
  const auto run = [&]<Precision Real>(const Inputs<Real>& inputs) {
    return report_search(inputs, options, context.device(), true,
                         [&] { return search(context, Resident<Real>(context, inputs), command); });
  };
  return std::visit(run, read_inputs(options));
}

}  // namespace kith::cli
