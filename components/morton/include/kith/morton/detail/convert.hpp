// The one kernel behind the bulk forms: convert each item, and notice any that is not valid.
#pragma once

#include "kith/buffer/algorithms/detail/checks.hpp"
#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/execution/host_fma.hpp"
#include "kith/geometry/bounds.hpp"
#include "kith/geometry/points.hpp"

namespace kith::detail {

/// What a bulk form calls itself and its arguments in an error.
struct Names {
  std::string_view function;
  std::string_view in;
  std::string_view out;
};

/// The host loads this many items before it converts any, so that the conversion vectorises
/// whatever the layout of the input.
inline constexpr Index host_block = 128;
/// The most items for one GPU thread. More slow down the conversions that write more than they
/// read.
inline constexpr Index most_conversions = 4;

template <Portable Item, std::predicate<Item> Valid, std::invocable<Item> Convert, Portable Out>
struct Conversion {
  Valid valid;
  Convert convert;
  Out* out;
  bool* all_valid;

  KITH_INLINE void operator()(std::size_t i, const Item& item) const {
    out[i] = convert(item);
    if (!valid(item)) atomic_store(all_valid, false);
  }

  template <Loader Load>
  KITH_INLINE void run_block(const Load& load, std::size_t first, std::size_t last) const {
    const Index size = count_up_to(host_block, first, last);
    const Conversion own = *this;  // so that stores cannot alias it
    std::array<Item, host_block> items;
    for (Index i = 0; i < size; ++i) items[i] = load(first + i);
    Index invalid = 0;
    for (Index i = 0; i < size; ++i) {
      own.out[first + i] = own.convert(items[i]);
      invalid |= own.valid(items[i]) ? 0 : 1;
    }
    if (invalid != 0) atomic_store(all_valid, false);
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Sets `out[i] = convert(load(i))`, and returns whether `valid` held for every item. `convert` is
/// safe on the others too.
template <Loader Load, std::predicate<LoadedBy<Load>> Valid, std::invocable<LoadedBy<Load>> Convert,
          Portable Out>
bool convert_items(Context& context, const Names& names, Load load, View<Out> out, Valid valid,
                   Convert convert) {
  const auto staged = stage_output(context, out, names.out);
  Readback<bool> all_valid(context, true);
  const Conversion<LoadedBy<Load>, Valid, Convert, Out> conversion{valid, convert, staged.data(),
                                                                   all_valid.slot()};
  if (context.is_host())
    for_each_on_host(context, divide_rounding_up(out.size(), host_block),
                     tuning::host_grain / host_block,
                     [&context, load, conversion, count = out.size()](std::size_t block) {
                       with_fused_multiply_add(context, [&]() KITH_INLINE_LAMBDA {
                         conversion.run_block(load, block * host_block, count);
                       });
                     });
  else
    transform<std::min(tuning::loads_in_flight(sizeof(LoadedBy<Load>)), most_conversions)>(
        context, out.size(), load, conversion);
  if (!all_valid.get()) return false;
  staged.write_back();
  return true;
}

template <Portable In, Portable Out, std::predicate<In> Valid, std::invocable<In> Convert>
void convert_array(Context& context, const Names& names, View<const In> in, View<Out> out,
                   Valid valid, Convert convert) {
  check_same_size(names.function, {names.in, in}, {names.out, out});
  check_disjoint(names.function, {names.in, in}, {names.out, out});
  const auto staged = stage_input(context, in, names.in);
  const auto load = [item = staged.data()](std::size_t i) { return item[i]; };
  if (convert_items(context, names, load, out, valid, convert)) return;
  const auto bad = find_first(context, in.size(), [=](std::size_t i) { return !valid(load(i)); });
  throw std::invalid_argument(describe("kith::", names.function, ": ", names.in, "[", bad.value(),
                                       "] is outside the lattice"));
}

template <int dimensions, Coordinate T, Portable Out, std::invocable<Vec3<T>> Convert>
void convert_points(Context& context, const Names& names, const PointsView<T>& points,
                    View<Out> out, Convert convert) {
  if (points.dimensions() > dimensions)
    throw std::invalid_argument(
        describe("kith::", names.function, ": 'points' has 3 dimensions but 'lattice' has 2"));
  if (points.size() != out.size())
    throw std::invalid_argument(describe("kith::", names.function, ": 'points' has ", points.size(),
                                         " elements but '", names.out, "' has ", out.size()));
  const Points<T> staged = stage(context, points, names.in);
  const auto load = [view = staged.view()](std::size_t i) { return view[static_cast<Index>(i)]; };
  const auto finite = [](const Vec3<T>& point) { return is_finite(point); };
  if (!convert_items(context, names, load, out, finite, convert))
    bounds_of(context, staged.view(), names.in);  // throws, and names the point
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
