#include "inputs.hpp"

#include <stdexcept>
#include <string>

#include "command_line.hpp"
#include "kith/buffer/execution/errors.hpp"

namespace kith::cli {
namespace {

constexpr std::array<bool, 3> open_space{};
constexpr const char* how_to_search_open =
    "this version cannot search periodic cells; pass --pbc FFF to search the points as open space";

void refuse_periodic_options(const CommonOptions& options) {
  if (options.periodic.value_or(open_space) != open_space) {
    throw UsageError(describe("--pbc names a periodic axis, but ", how_to_search_open));
  }
  if (options.cell && !options.periodic) {
    throw UsageError(describe("--cell alone means --pbc TTT, but ", how_to_search_open));
  }
}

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
  Inputs<Real> inputs{.points = points.read<Real>(options.reading), .queries = std::nullopt};
  if (options.periodic.value_or(inputs.points.periodic) != open_space) {
    throw io::FileError(options.file.string(),
                        describe("the file is periodic, but ", how_to_search_open));
  }
  if (queries) {
    inputs.queries = read_queries<Real>(*queries, options);
    match_dimensions(inputs.points, *inputs.queries, options);
  }
  return inputs;
}

bool stores_floats(const io::PointFile& file, const io::ReadOptions& reading) {
  return file.stored_precision(reading) == io::RealType::float32;
}

}  // namespace

AnyInputs read_inputs(const CommonOptions& options) {
  refuse_periodic_options(options);
  const io::PointFile points(options.file);
  std::optional<io::PointFile> queries;
  if (options.queries) queries.emplace(*options.queries);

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
