#include <cmath>

#include "kith/radixtree/karras/tree_fields.hpp"

namespace kith::detail {

template <class Code, class Real>
Field<Real> largest_radii(Context& context, const RadixArrays<Code>& arrays, View<const Real> radii,
                          Real tolerance) {
  const std::size_t count = arrays.order.size();
  check_tree_is_on(context, arrays.location(), "interaction_radii");
  if (std::isnan(tolerance))
    throw std::invalid_argument("kith::interaction_radii: 'tolerance' is NaN");
  if (radii.size() < count)
    throw std::invalid_argument(describe("kith::interaction_radii: 'radii' has ", radii.size(),
                                         " elements but the tree has ", count, " objects"));
  const auto staged = stage_input(context, radii.slice(0, count), "radii");
  const Real* const radius = staged.data();
  Readback<bool> saw_nan(context, false);
  const auto of_leaf = [=, report = saw_nan.slot()](View<const Index> objects, Real* value) {
    Real largest = 0;
    for (const Index object : objects) {
      if (std::isnan(radius[object])) atomic_store(report, true);
      largest = std::max(largest, radius[object] * tolerance);
    }
    *value = largest;
  };
  Field<Real> field = climb_field<Real>(
      context, arrays, 1, of_leaf,
      [](const Real* left, const Real* right, Real* value) { *value = std::max(*left, *right); });
  if (!saw_nan.get()) return field;
  const std::vector<Real> on_host = download(staged.view());
  const auto bad = std::ranges::find_if(on_host, [](Real value) { return std::isnan(value); });
  throw std::invalid_argument(
      describe("kith::interaction_radii: radii[", bad - on_host.begin(), "] is NaN"));
}

#define KITH_COMPILE_RADII(Code, Real) \
  template Field<Real> largest_radii(Context&, const RadixArrays<Code>&, View<const Real>, Real)

KITH_COMPILE_RADII(std::uint32_t, float);
KITH_COMPILE_RADII(std::uint32_t, double);
KITH_COMPILE_RADII(std::uint64_t, float);
KITH_COMPILE_RADII(std::uint64_t, double);

}  // namespace kith::detail
