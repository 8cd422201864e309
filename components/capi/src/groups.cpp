#include "kith/neighbours/groups.hpp"

#include "arguments.hpp"

using namespace kith;
using namespace kith::capi;

namespace {

GroupOptions group_options(const kith_grouping& given, int dimensions) {
  const auto min_points = checked(given.min_points, "min_points", 0, UINT32_MAX);
  return {given.link, min_points == 0 ? 1 : static_cast<Index>(min_points),
          cell_of(given.cell, dimensions)};
}

}  // namespace

kith_status kith_find_groups(kith_context* context, const kith_points* points,
                             const kith_grouping* grouping, int32_t* labels, int64_t* groups,
                             int64_t* noise) {
  static_assert(no_group + 1 == 0, "noise is first_index - 1 as a signed number");
  return with_context(__func__, context, [&](Context& own) {
    in_precision_of(points, [&]<Precision Real>() {
      const PointsView<Real> set = sets_of<Real>(own, *points, nullptr).points;
      const View<Index> target =
          locate(own, reinterpret_cast<Index*>(labels), set.size(), points->memory, "labels");
      const GroupOptions options = group_options(required(grouping, "grouping"), set.dimensions());
      const auto staged = stage_output(own, target, "labels");
      const detail::GroupTally found = detail::label_groups(
          own, set, options, {staged.data(), static_cast<Index>(context->options.first_index)});
      staged.write_back();
      if (groups != nullptr) *groups = found.groups;
      if (noise != nullptr) *noise = found.noise;
    });
  });
}
