#include "pairs_command.hpp"

#include <utility>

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

void write_list(const NeighbourList& list, const CommonOptions& options) {
  io::PairWriter writer(*options.output, list.entries(), input_paths(options));
  const auto rows = list.view();
  for (Index i = 0; i < list.size(); ++i) {
    for (const Index j : rows[i]) writer.add(i, j);
  }
  writer.commit();
}

/// The number of entries in the list. The clock runs while the points are on the device.
template <Precision Real>
Timed<Offset> search(Context& context, const Inputs<Real>& inputs, const PairsCommand& command) {
  const Points<Real> points = upload_cloud(context, inputs.points);
  std::optional<Points<Real>> queries;
  if (inputs.queries) queries = upload_cloud(context, *inputs.queries);
  const SearchOptions options{.cutoff = command.cutoff, .half = command.half};

  if (command.count_only) {
    return time_search(command.search.repeat, [&]() -> Offset {
      return queries ? count_neighbours(context, *queries, points, options).total
                     : count_neighbours(context, points, options).total;
    });
  }
  Timed<NeighbourList> list = time_search(command.search.repeat, [&] {
    return queries ? find_neighbours(context, *queries, points, options)
                   : find_neighbours(context, points, options);
  });
  const Offset entries = list.result.entries();
  if (command.search.output) write_list(to_host(context, std::move(list.result)), command.search);
  return {entries, list.milliseconds};
}

template <Precision Real>
std::string find_pairs(Context& context, const Inputs<Real>& inputs, const PairsCommand& command) {
  const Timed<Offset> entries = search(context, inputs, command);
  const bool each_pair_twice = !command.half && !inputs.queries;
  return format_search(report_on(inputs, context.device(), entries.milliseconds),
                       {.name = "pairs", .value = entries.result / (each_pair_twice ? 2 : 1)},
                       command.search.json);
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
