// Tables change with a system's bonds, which is seldom, so the host prepares them.
#include "exclusions.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "kith/geometry/points_view.hpp"

namespace kith::capi {
namespace {

/// Where each point's partners lie in the caller's indices.
using Ranges = std::vector<std::array<std::int64_t, 2>>;

kith_exclusions* make_table(const Context& context, const Ranges& ranges,
                            const std::vector<std::int32_t>& indices, int first_index) {
  static std::atomic<std::uint64_t> tables = 0;
  const auto points = static_cast<Index>(ranges.size());
  const auto for_each_named = [&](const auto& visit) {
    for (Index i = 0; i < points; ++i) {
      for (std::int64_t at = ranges[i][0]; at < ranges[i][1]; ++at) {
        const std::int64_t j = std::int64_t{indices[at]} - first_index;
        if (j < 0 || j >= points)
          refuse("points[", i, "] excludes ", indices[at], ", but the points run from ",
                 first_index, " to ", points - 1 + first_index);
        visit(i, static_cast<Index>(j));
        visit(static_cast<Index>(j), i);
      }
    }
  };
  // Rows fill from their ends, which leaves each offset at its row's start.
  std::vector<Offset> offsets(ranges.size() + 1);
  for_each_named([&](Index i, Index) { ++offsets[i]; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<Index> partners(offsets.back());
  for_each_named([&](Index i, Index j) { partners[--offsets[i]] = j; });
  for (Index i = 0; i < points; ++i)
    std::sort(partners.data() + offsets[i], partners.data() + offsets[i + 1]);
  return new kith_exclusions{upload(context, offsets), upload(context, partners), ++tables};
}

}  // namespace

void check_exclusions(const Context& context, const kith_exclusions& table, Index points) {
  if (table.offsets.size() - 1 != points)
    refuse("'exclusions' is for ", table.offsets.size() - 1, " points, but there are ", points);
  if (table.offsets.location() != context.device())
    refuse("'exclusions' is on device '", table.offsets.location().name(),
           "' but the context runs on '", context.device().name(), "'");
}

}  // namespace kith::capi

using namespace kith;
using namespace kith::capi;

kith_status kith_create_exclusions(kith_context* context, int64_t points, const int64_t* offsets,
                                   int64_t entries, const int32_t* indices, int memory,
                                   kith_exclusions** exclusions) {
  return with_context(__func__, context, [&](const Context& own) {
    required(exclusions, "exclusions") = nullptr;
    checked(points, "points", 0, most_points);
    checked(entries, "entries", 0, most_elements);
    const int first = context->options.first_index;
    const auto starts = download(locate(own, offsets, points + 1, memory, "offsets"));
    for (std::int64_t i = 0; i <= points; ++i) {
      const std::int64_t least = i == 0 ? first : starts[i - 1];
      const std::int64_t most = i == 0 ? first : first + entries;
      if (starts[i] < least || starts[i] > most)
        checked(starts[i], describe("offsets[", i, "]"), least, most);
    }
    Ranges ranges(points);
    for (std::int64_t i = 0; i < points; ++i)
      ranges[i] = {starts[i] - first, starts[i + 1] - first};
    *exclusions =
        make_table(own, ranges, download(locate(own, indices, entries, memory, "indices")), first);
  });
}

kith_status kith_create_padded_exclusions(kith_context* context, int64_t points,
                                          const int32_t* counts, int64_t width,
                                          const int32_t* indices, int memory,
                                          kith_exclusions** exclusions) {
  return with_context(__func__, context, [&](const Context& own) {
    required(exclusions, "exclusions") = nullptr;
    checked(points, "points", 0, most_points);
    checked(width, "width", 0, most_elements / std::max<std::int64_t>(points, 1));
    const auto lengths = download(locate(own, counts, points, memory, "counts"));
    Ranges ranges(points);
    for (std::int64_t i = 0; i < points; ++i) {
      if (lengths[i] < 0 || lengths[i] > width)
        checked(lengths[i], describe("counts[", i, "]"), 0, width);
      ranges[i] = {i * width, i * width + lengths[i]};
    }
    *exclusions =
        make_table(own, ranges, download(locate(own, indices, points * width, memory, "indices")),
                   context->options.first_index);
  });
}

void kith_destroy_exclusions(kith_exclusions* exclusions) { delete exclusions; }
