// The grid's search kernel: hands the runs of slots round each batch of homes to `pairs`.
#pragma once

#include "kith/gridsearch/detail/grid_shape.hpp"
#include "kith/pairs/detail/walk.hpp"

namespace kith::detail {

/// Homes in nearby buckets share longer runs. That adds only candidates that are out of range, so a
/// row's order does not depend on the batch.
template <Precision R, SearchMode search_mode>
struct StencilWalk {
  using Real = R;
  static constexpr SearchMode mode = search_mode;
  static constexpr bool offers_whole_runs = true;

  PairTest<Real> test;
  Stencil stencil;
  const Index* starts;
  const Index* bucket_of_home;

  template <LanesType Lanes, Index batch, Sink S>
  KITH_INLINE void visit(BatchSlots left, const S& sink) const {
    if (Lanes::is_simd && left.rows == 0) return;
    do {
      const Company company = first_company<batch>(left);
      HomeBatch<Lanes, batch, mode, S> homes(test, sink, company.slots);
      if (Lanes::any_group(company.run_length != 0)) offer_runs<Lanes>(homes, company);
      homes.close();
      left.rows &= ~company.slots.rows;
      left.searching &= left.rows;
    } while (batch > 1 && Lanes::any_group(left.rows != 0));
  }

 private:
  /// Homes that share their runs.
  struct Company {
    BatchSlots slots;
    Index corner;      // where the first run starts
    Index run_length;  // 0 if there is nothing to search
  };

  /// The slots of a run. It goes on from slot 0 for `wrapped` buckets.
  struct Run {
    Index first, last, wrapped;
  };

  /// The first of these homes, all that can share its runs, and all that search for nothing.
  template <Index batch>
  KITH_INLINE Company first_company(BatchSlots slots) const {
    Company company{{slots.first, slots.rows, 0, slots.exposed}, 0, 0};
    Index lowest = 0;
    KITH_UNROLL
    for (Index i = 0; i < batch; ++i) {
      const Index home = Index{1} << i;
      const Index bucket =
          (slots.searching & home) != 0 ? bucket_of_home[slots.first + i] : stencil.buckets;
      if (bucket == stencil.buckets) continue;
      if (company.run_length == 0) lowest = bucket;
      if (bucket - lowest > stencil.slack) {
        company.slots.rows ^= home;
      } else {
        company.slots.searching |= home;
        company.corner = lowest - stencil.centre;
        company.run_length = stencil.run_length + (bucket - lowest);
      }
    }
    return company;
  }

  KITH_INLINE Run run_at(Index bucket, Index length) const {
    const Index first = bucket & stencil.mask;
    const Index end = first + length;
    const Index last = end < stencil.buckets ? end : stencil.buckets;
    return {starts[first], starts[last], end - last};
  }

  /// Each run is looked up while the one before it is searched.
  template <LanesType Lanes, class Homes>
  KITH_INLINE void offer_runs(Homes& homes, const Company& company) const {
    Run next = run_at(company.corner + stencil.run_offset(0), company.run_length);
    KITH_NO_UNROLL
    for (Index number = 1; number <= stencil.runs; ++number) {
      const Run run = next;
      if (number < stencil.runs)
        next = run_at(company.corner + stencil.run_offset(number), company.run_length);
      homes.offer(run.first, run.last);
      if (Lanes::any_group(run.wrapped != 0)) [[unlikely]]
        homes.offer(0, starts[run.wrapped]);
    }
  }
};

}  // namespace kith::detail
