#include "inputs.hpp"

#include <functional>
#include <stdexcept>
#include <string>

#include "kith/buffer/execution/errors.hpp"
#include "search_cell.hpp"

namespace kith::cli {
namespace {

template <Precision Real>
io::PointCloud<Real> read_queries(const io::PointFile& file, const CommonOptions& options) {
  try {
    return file.read<Real>(options.query_reading);
  } catch (const io::FileError& error) {
    const std::string message = error.what();
    if (message.find("--columns") == std::string::npos &&
        message.find("--frame") == std::string::npos) {
      throw;
    }
    throw std::runtime_error(message + " (for queries: --query-columns, --query-frame)");
  }
}

/// An empty file has no dimensions of its own.
template <Precision Real>
void match_dimensions(io::PointCloud<Real>& points, io::PointCloud<Real>& queries,
                      const CommonOptions& options) {
  if (points.size() == 0) points.dimensions = queries.dimensions;
  if (queries.size() == 0) queries.dimensions = points.dimensions;
  if (queries.dimensions != points.dimensions) {
    throw io::FileError(options.queries->string(),
                        describe("the queries have ", queries.dimensions, " dimensions, but ",
                                 options.file.string(), " has ", points.dimensions));
  }
}

template <Precision Real>
Inputs<Real> read_as(const io::PointFile& points, const std::optional<io::PointFile>& queries,
                     const CommonOptions& options) {
  Inputs<Real> inputs{.points = points.read<Real>(options.reading), .queries = {}, .cell = {}};
  if (queries) {
    inputs.queries = read_queries<Real>(*queries, options);
    match_dimensions(inputs.points, *inputs.queries, options);
  }
  inputs.cell = search_cell({inputs.points.lattice, inputs.points.periodic},
                            inputs.points.dimensions, options, inputs.points.notes);
  if (inputs.queries &&
      contradicts({inputs.queries->lattice, inputs.queries->periodic}, inputs.cell)) {
    inputs.queries->notes.push_back(
        options.queries->string() +
        ": its cell is not used; queries lie in the space of the points");
  }
  return inputs;
}

bool stores_floats(const io::PointFile& file, const io::ReadOptions& reading) {
  return file.stored_precision(reading) == io::RealType::float32;
}

}  // namespace

AnyInputs read_inputs(const CommonOptions& options) {
  io::TerminalProgress progress;
  const io::PointFile points(options.file, std::ref(progress));
  std::optional<io::PointFile> queries;
  if (options.queries) queries.emplace(*options.queries, std::ref(progress));

  const bool in_float = options.precision
                            ? options.precision == io::RealType::float32
                            : stores_floats(points, options.reading) &&
                                  (!queries || stores_floats(*queries, options.query_reading));
  if (in_float) return read_as<float>(points, queries, options);
  return read_as<double>(points, queries, options);
}

std::vector<std::filesystem::path> input_paths(const CommonOptions& options) {
  std::vector<std::filesystem::path> paths{options.file};
  if (options.queries) paths.push_back(*options.queries);
  return paths;
}

}  // namespace kith::cli
