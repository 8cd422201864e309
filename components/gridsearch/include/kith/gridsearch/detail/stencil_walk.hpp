// The grid's search kernel: hands the runs of slots round each batch of homes to `pairs`.
#pragma once

#include "kith/gridsearch/detail/grid_shape.hpp"
#include "kith/pairs/detail/home_batch.hpp"

namespace kith::detail {

/// Group g searches for the homes in slots [g * batch, (g + 1) * batch). Sharing longer runs among
/// them adds only candidates that are out of range, so a row's order does not depend on `batch`.
template <PairSearchType Search, Index batch>
struct StencilWalk {
  Search search;
  Stencil stencil;
  const Index* starts;
  const Index* bucket_of_home;

  Index groups() const {
    return static_cast<Index>(divide_rounding_up(search.homes.size(), batch));
  }

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index group) const {
    const Index first = group * batch;
    const Index size = search.homes.size() - first < batch ? search.homes.size() - first : batch;
    Index done = 0;
    do {
      const Index slot = first + (done < size ? done : 0);
      const Company company = company_of(slot, size - done);
      HomeBatch<Lanes, batch, Search> homes(search, slot, company.homes);
      test_runs<Lanes>(homes, company);
      homes.close();
      done += company.homes;
    } while (batch > 1 && Lanes::any_group(done < size));
  }

 private:
  /// Homes that share their runs.
  struct Company {
    Index homes;
    Index corner;      // where the first run starts
    Index run_length;  // 0 if there is nothing to search
  };

  /// The home in `slot`, and as many after it as can share its runs, up to `most` in all.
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

  template <LanesType Lanes>
  KITH_INLINE void test_runs(HomeBatch<Lanes, batch, Search>& homes, const Company& company) const {
    for (Index outer = 0; outer < stencil.outer_runs; ++outer) {
      for (Index inner = 0; inner < stencil.inner_runs; ++inner) {
        const Index first =
            (company.corner + outer * stencil.outer_stride + inner * stencil.inner_stride) &
            stencil.mask;
        const Index last = first + company.run_length;
        const Index wrapped = last > stencil.buckets ? last - stencil.buckets : 0;
        homes.test(starts[first], starts[last - wrapped]);
        if (Lanes::any_group(wrapped != 0)) [[unlikely]]
          homes.test(0, starts[wrapped]);
      }
    }
  }
};

}  // namespace kith::detail
