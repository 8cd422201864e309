// What every search over ranks does round its search.
#pragma once

#include <exception>

#include "kith/distributed/partition.hpp"
#include "search_run.hpp"

namespace kith::cli {

/// Runs `work` on rank 0, which keeps its own exception. The others get a copy.
inline void on_first_rank(const Communicator& world, const std::function<void()>& work) {
  std::exception_ptr original;
  try {
    world.together([&] {
      try {
        if (world.rank() == 0) work();
      } catch (...) {
        original = std::current_exception();
        throw;
      }
    });
  } catch (...) {
    if (original) std::rethrow_exception(original);
    throw;
  }
}

/// A rank's share of the files. Ids are places in a file.
template <Precision Real>
struct Share {
  const Communicator& world;
  Context& context;
  /// For all that only rank 0 has, which so never needs room on a device.
  Context& host;
  const Resident<Real>& inputs;
  View<const GlobalId> ids;
  /// Of the queries, if there are any, else of the points.
  View<const GlobalId> row_ids;
  const Migration& rows;

  /// Takes a value for each row to rank 0, in the file's order.
  template <Portable T>
  Buffer<T> collect(const Buffer<T>& by_row) const {
    std::vector<T> values;
    world.together([&] { values = download(by_row); });
    return rows.undo(host, values);
  }
};

/// Fills `own` with this rank's part of `whole`, and returns its ids.
template <Precision Real>
Buffer<GlobalId> take_part(Context& host, const Communicator& world, const Migration& migration,
                           const io::PointCloud<Real>& whole, bool has_radii,
                           io::PointCloud<Real>& own) {
  const auto coordinates = migration.apply(host, whole.coordinates, whole.dimensions);
  const auto radii = has_radii ? migration.apply(host, whole.radii) : Buffer<Real>{};
  world.together([&] {
    own = {.coordinates = download(coordinates),
           .dimensions = whole.dimensions,
           .radii = download(radii)};
  });
  return migration.apply(host, consecutive_ids(host, world, whole.size()));
}

/// `whole` has no points except on rank 0.
template <Precision Real, class SearchCommand, class Search>
Findings search_shares(const Communicator& world, Context& context, const Inputs<Real>& whole,
                       const SearchCommand& command, const Search& search) {
  const CommonOptions& options = command.search;
  Context host({.device = Device::host()});
  Partition partition(world, {.cell = whole.cell});
  Inputs<Real> own{.cell = whole.cell};
  Migration rows = partition.balance(host, points_of(whole.points));
  const Buffer<GlobalId> ids =
      take_part(host, world, rows, whole.points, options.reading.radii, own.points);
  Buffer<GlobalId> query_ids;
  if (whole.queries) {
    rows = partition.assign(host, points_of(*whole.queries));
    query_ids = take_part(host, world, rows, *whole.queries, options.query_reading.radii,
                          own.queries.emplace());
  }
  std::optional<Resident<Real>> resident;
  Buffer<GlobalId> resident_ids;
  world.together([&] {
    resident.emplace(context, own);
    resident_ids = upload(context, ids);
  });
  return search(Share<Real>{world, context, host, *resident, resident_ids.view(),
                            (whole.queries ? query_ids : ids).view(), rows},
                command);
}

/// Gives the other ranks empty sets with the precision, dimensions and cell of rank 0's.
inline void match_first_rank(const Communicator& world, AnyInputs& inputs, bool has_queries) {
  struct Form {
    bool in_double;
    int dimensions;
    std::optional<PeriodicCell> cell;
  };
  const auto form_of = [&](const auto& read) {
    return Form{std::holds_alternative<Inputs<double>>(inputs), read.points.dimensions, read.cell};
  };
  const Form form = world.all_gather(std::visit(form_of, inputs))[0];
  if (world.rank() == 0) return;
  if (form.in_double) inputs = Inputs<double>{};
  const auto adopt = [&](auto& empty) {
    empty.points.dimensions = form.dimensions;
    empty.cell = form.cell;
    if (has_queries) empty.queries = empty.points;
  };
  std::visit(adopt, inputs);
}

/// As `run_search`, with `search(share, command)`.
template <class SearchCommand, class Search>
std::string run_spread_search(const Communicator& world, const SearchCommand& command,
                              const Search& search) {
  const CommonOptions& options = command.search;
  on_first_rank(world, [&] { check_output(options); });
  std::optional<Context> context;
  world.together([&] {
    context.emplace(ContextOptions{.device = options.device ? *options.device : world.device()});
  });
  AnyInputs inputs;
  on_first_rank(world, [&] { inputs = read_inputs(options); });
  match_first_rank(world, inputs, options.queries.has_value());
  const auto run = [&]<Precision Real>(const Inputs<Real>& whole) {
    return report_search(whole, options, context->device(), world.rank() == 0,
                         [&] { return search_shares(world, *context, whole, command, search); });
  };
  return std::visit(run, inputs);
}

}  // namespace kith::cli
