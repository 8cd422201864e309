// The operator searches over a Grid, which sizes itself and may be periodic or have radii. They
// take operators that keep the default filter and position hooks, and operate on the entries of the
// grid's list. Each throws std::invalid_argument for a grid of another kind.
#pragma once

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/gridsearch/grid.hpp"
#include "kith/gridsearch/operators/searches.hpp"

namespace kith {
namespace detail {

template <SearchKind kind, Precision Real, PairsOnlyOperator<Index, Real> Op, bool counts>
struct OperatorVisitor {
  struct State {
    Op op;
    Index calls;
  };

  Op op;
  Index* calls_by_row;

  KITH_INLINE State state() const { return {op, 0}; }
  KITH_INLINE void begin(State& state, Index home) const {
    if constexpr (is_full(kind)) hooks::begin(state.op, home);
  }
  KITH_INLINE void visit(State& state, const Pair<Real>& pair, Index) const {
    state.op.operate(pair.i, pair.j);
    ++state.calls;
  }
  KITH_INLINE void end(State& state, Index home) const {
    if constexpr (is_full(kind)) hooks::end(state.op, home);
    if constexpr (counts) calls_by_row[home] = state.calls;
  }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

template <SearchKind kind, Precision Real, PairsOnlyOperator<Index, Real> Op,
          CountDestination Count>
auto run_search(Context& context, const Grid<Real>& grid, const Op& op, const Count& count) {
  if (grid.has_queries() != (kind == SearchKind::outsider) ||
      (grid.kind() == ListKind::half) != is_forward(kind))
    throw std::invalid_argument(describe(
        "kith: this search needs a grid built ", kind == SearchKind::outsider ? "with" : "without",
        " queries and ", is_forward(kind) ? "with" : "without", " half"));
  if constexpr (HasNearCount<Op>)
    check_count_hook("near_count", op.near_count(), "points", grid.points());
  if constexpr (kind == SearchKind::outsider && HasHomeCount<Op>)
    check_count_hook("home_count", op.home_count(), "queries", grid.size());
  if constexpr (std::same_as<Count, AddCountTo>) count.check();

  constexpr bool counts = !std::same_as<Count, IgnoreCount>;
  Buffer<Index> calls(context, counts ? grid.size() : 0);
  grid.visit_rows(context, OperatorVisitor<kind, Real, Op, counts>{op, calls.data()});
  if constexpr (counts) {
    const Offset total = reduce(context, calls, Offset{0});
    if constexpr (std::same_as<Count, ReturnCount>)
      return total;
    else
      transfer(std::array{download(count.counter).front() + total}, count.counter);
  }
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// The homes are the grid's queries.
template <Precision Real, PairsOnlyOperator<Index, Real> Op, CountDestination Count = ReturnCount>
auto search_outsiders(Context& context, const Grid<Real>& grid, const Op& op,
                      const Count& count = {}) {
  return detail::run_search<SearchKind::outsider>(context, grid, op, count);
}

/// The grid is built with `half`.
template <Precision Real, PairsOnlyOperator<Index, Real> Op, CountDestination Count = ReturnCount>
auto search_insiders_half(Context& context, const Grid<Real>& grid, const Op& op,
                          const Count& count = {}) {
  return detail::run_search<SearchKind::half>(context, grid, op, count);
}

/// The grid is built with `half` for the forward stencil, and without it for the whole one.
template <StencilKind stencil = StencilKind::whole, Precision Real,
          PairsOnlyOperator<Index, Real> Op, CountDestination Count = ReturnCount>
auto search_insiders_full(Context& context, const Grid<Real>& grid, const Op& op,
                          const Count& count = {}) {
  constexpr auto kind = stencil == StencilKind::whole ? SearchKind::full : SearchKind::full_forward;
  return detail::run_search<kind>(context, grid, op, count);
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
