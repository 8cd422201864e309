// The grid's search kernel: hands the runs of slots round each batch of homes to `pairs`.
#pragma once

#include "kith/gridsearch/detail/grid_shape.hpp"
#include "kith/pairs/detail/walk.hpp"

namespace kith::detail {

/// Homes in nearby buckets share longer runs. That adds only candidates that are out of range, so a
/// row's order does not depend on the batch.
template <Precision R, ListKind kind>
struct StencilWalk {
  using Real = R;

  PairTest<Real, kind> test;
  Stencil stencil;
  const Index* starts;
  const Index* bucket_of_home;

  template <LanesType Lanes, Index batch, Sink S>
  KITH_INLINE void visit(Index first, Index count, const S& sink) const {
    Index done = 0;
    do {
      const Index slot = first + (done < count ? done : 0);
      const Company company = company_of<batch>(slot, count - done);
      HomeBatch<Lanes, batch, PairTest<Real, kind>, S> homes(test, sink, slot, company.homes);
      offer_runs<Lanes>(homes, company);
      homes.close();
      done += company.homes;
    } while (batch > 1 && Lanes::any_group(done < count));
  }

 private:
  /// Homes that share their runs.
  struct Company {
    Index homes;
    Index corner;      // where the first run starts
    Index run_length;  // 0 if there is nothing to search
  };

  /// The slots of a run. It goes on from slot 0 for `wrapped` buckets.
  struct Run {
    Index first, last, wrapped;
  };

  /// The home in `slot`, and as many after it as can share its runs, up to `most` in all.
  template <Index batch>
  KITH_INLINE Company company_of(Index slot, Index most) const {
    const Index first = bucket_of_home[slot];
    if (most == 0 || first == stencil.buckets) return {most, 0, 0};
    Company company{1, first - stencil.centre, stencil.run_length};
    KITH_UNROLL
    for (Index i = 1; i < batch; ++i) {
      const Index bucket = i < most ? bucket_of_home[slot + i] : stencil.buckets;
      if (bucket == stencil.buckets || bucket - first > stencil.slack) continue;
      company.homes = i + 1;
      company.run_length = stencil.run_length + (bucket - first);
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
