// Inclusive and exclusive scans of arrays.
#pragma once

#include "kith/buffer/algorithms/detail/checks.hpp"
#include "kith/buffer/algorithms/scan.hpp"
#include "kith/buffer/memory/staged.hpp"

namespace kith {
namespace detail {

template <bool inclusive, CompiledNumber T>
KITH_API T compiled_prefix_sums(Context& context, View<const T> in, View<T> out);

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Both arrays are in the context's memory.
template <bool inclusive, Portable In, Portable T, Operator<T> Combine>
T scan_array(Context& context, View<const In> in, View<T> out, T identity, Combine combine) {
  WideScan<T, In> scan(context, in.size());
  Readback<T> total(context);
  const auto load = [from = in.data()](std::size_t i) { return from[i]; };
  const auto store = [to = out.data(), combine](std::size_t i, const T& before, const In& item) {
    to[i] = inclusive ? static_cast<T>(combine(before, static_cast<T>(item))) : before;
  };
  const auto finish = [slot = total.slot()](const T& value) { *slot = value; };
  scan.run(context, load, store, identity, combine, finish);
  return total.get();
}

template <bool inclusive, Portable In, Portable T, Operator<T> Combine>
T stage_and_scan(Context& context, View<const In> in, View<T> out, T identity, Combine combine) {
  const char* const function = inclusive ? "inclusive_scan" : "exclusive_scan";
  check_same_size(function, {"in", in}, {"out", out});
  check_same_or_disjoint(function, {"in", in}, {"out", out});
  const auto from = stage_input(context, in, "in");
  const auto to = stage_output(context, out, "out");
  T total;
  if constexpr (CompiledNumber<T> && std::same_as<In, T> && Addition<Combine, T>) {
    if (identity != 0)
      throw std::invalid_argument(
          describe("kith::", function, ": identity is ", identity, ", but that of a sum is 0"));
    total = static_cast<T>(compiled_prefix_sums<inclusive>(
        context, view_as<const SumOf<T>>(from.view()), view_as<SumOf<T>>(to.view())));
  } else {
    total = scan_array<inclusive>(context, from.view(), to.view(), identity, combine);
  }
  to.write_back();
  return total;
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Sets `out[i]` to `in[0]` up to `in[i]`, combined in the element type of `out`, and returns the
/// total. `out` may be `in`.
template <Viewable In, Writable Out, Operator<ElementOf<Out>> Combine = std::plus<>>
ElementOf<Out> inclusive_scan(Context& context, const In& in, Out&& out,
                              ElementOf<Out> identity = {}, Combine combine = {}) {
  return detail::stage_and_scan<true, ElementOf<In>>(context, view_of(in), view_of(out), identity,
                                                     combine);
}

/// The same without `in[i]` itself, so `out[0]` is `identity`.
template <Viewable In, Writable Out, Operator<ElementOf<Out>> Combine = std::plus<>>
ElementOf<Out> exclusive_scan(Context& context, const In& in, Out&& out,
                              ElementOf<Out> identity = {}, Combine combine = {}) {
  return detail::stage_and_scan<false, ElementOf<In>>(context, view_of(in), view_of(out), identity,
                                                      combine);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
