#include "error_sources.hpp"

#include <array>
#include <stdexcept>
#include <string>
#include <string_view>

#include "search_cell.hpp"

namespace kith::cli {
namespace {

/// The library's messages begin with the argument at fault.
struct Subject {
  std::string_view in_library;
  std::string source;
  std::string_view in_program;
};

}  // namespace

void throw_with_source(const std::exception& error, const CommonOptions& options) {
  const std::string points = options.file.string();
  const std::string queries = options.queries.value_or("").string();
  const std::string both = options.queries ? points + " and " + queries : points;
  const std::array subjects{
      Subject{"kith: cell ", cell_source(options), "the cell "},
      Subject{"kith: the cutoff needs ", cell_source(options), "the search needs "},
      Subject{"kith: radii.of_points[", points, "radii["},
      Subject{"kith: radii.of_queries[", queries, "radii["},
      Subject{"kith: the largest sum of radii ", both, "the largest sum of radii "},
      Subject{"kith: points[", points, "points["},
      Subject{"kith: queries[", queries, "queries["},
      Subject{"kith: the points, ", both, "the points, "},
  };
  const std::string_view message = error.what();
  for (const auto& [in_library, source, in_program] : subjects) {
    if (message.starts_with(in_library)) {
      throw std::runtime_error(
          (source + ": ").append(in_program).append(message.substr(in_library.size())));
    }
  }
}

}  // namespace kith::cli
