#include "pairs_command.hpp"

#include <utility>

#include "error_sources.hpp"
#include "inputs.hpp"
#include "kith/neighbours.hpp"
#include "program.hpp"
#include "report.hpp"
#include "timing.hpp"

namespace kith::cli {
namespace {

template <Precision Real>
Points<Real> upload_cloud(Context& context, const io::PointCloud<Real>& set) {
  print_notes(set.notes);
  return upload(context, interleaved_points(set.coordinates.data(), set.size(), set.dimensions));
}

void write_list(const NeighbourList& list, bool with_shifts, const CommonOptions& options) {
  io::PairWriter writer(
      *options.output, list.entries(), input_paths(options),
      with_shifts ? io::PairColumns::indices_and_shifts : io::PairColumns::indices);
  const auto rows = list.view();
  const Shift* shift = with_shifts ? list.shifts().data() : nullptr;
  for (Index i = 0; i < list.size(); ++i) {
    for (const Index j : rows[i]) {
      if (with_shifts) {
        writer.add(i, j, {(*shift)[0], (*shift)[1], (*shift)[2]});
        ++shift;
      } else {
        writer.add(i, j);
      }
    }
  }
  writer.commit();
}

/// The number of pairs. The clock runs while the points and radii are on the device.
template <Precision Real>
Timed<Offset> search(Context& context, const Inputs<Real>& inputs, const PairsCommand& command) {
  const Points<Real> points = upload_cloud(context, inputs.points);
  const Buffer<Real> radii = upload(context, inputs.points.radii);
  std::optional<Points<Real>> queries;
  std::optional<Buffer<Real>> query_radii;
  if (inputs.queries) {
    queries = upload_cloud(context, *inputs.queries);
    query_radii = upload(context, inputs.queries->radii);
  }
  SearchOptions options{.cutoff = command.cutoff,
                        .half = command.half,
                        .cell = inputs.cell,
                        .contents = {.shifts = inputs.cell && command.search.output}};
  if (command.radii) {
    options.radii = Radii{.rule = *command.radii};
    if (command.search.reading.radii) options.radii->of_points = radii;
    if (query_radii) options.radii->of_queries = *query_radii;
  }

  if (command.count_only) {
    return time_search(command.search.repeat, [&] {
      return queries ? count_neighbours(context, *queries, points, options).pairs()
                     : count_neighbours(context, points, options).pairs();
    });
  }
  Timed<NeighbourList> list = time_search(command.search.repeat, [&] {
    return queries ? find_neighbours(context, *queries, points, options)
                   : find_neighbours(context, points, options);
  });
  const Offset pairs = list.result.pairs();
  if (command.search.output) {
    write_list(to_host(context, std::move(list.result)), options.contents.shifts, command.search);
  }
  return {pairs, list.milliseconds};
}

template <Precision Real>
std::string find_pairs(Context& context, const Inputs<Real>& inputs, const PairsCommand& command) {
  try {
    const Timed<Offset> pairs = search(context, inputs, command);
    SearchReport report = report_on(inputs, context.device(), pairs.milliseconds);
    report.radii = command.radii;
    return format_search(report, {.name = "pairs", .value = pairs.result}, command.search.json);
  } catch (const std::exception& error) {
    throw_with_source(error, command.search);
    throw;
  }
}

}  // namespace

std::string execute(const PairsCommand& command) {
  const CommonOptions& options = command.search;
  if (options.output) io::PairWriter::check_path(*options.output, input_paths(options));
  Context context({.device = options.device});
  return std::visit(
      [&]<Precision Real>(const Inputs<Real>& inputs) {
        return find_pairs(context, inputs, command);
      },
      read_inputs(options));
}

}  // namespace kith::cli
