// Counts of how many values fall in each bin.
#pragma once

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/execution/phases.hpp"

namespace kith {

/// Gives the number of a value's bin, as any integer.
template <class BinOf, class T>
concept Binning = Portable<BinOf> &&
                  std::integral<std::remove_cvref_t<std::invoke_result_t<const BinOf&, const T&>>>;

namespace detail {

/// Each team counts one part. Few bins are counted in its shared memory first, where atomics are
/// cheap. `load` gives the bin as an Offset, so a negative one is out of range too.
template <Loader Load>
struct HistogramTally {
  Parts parts;
  Offset* counts;
  bool* in_range;
  Index bins;
  Load load;

  template <TeamType Team>
  KITH_INLINE void operator()(Team, Index part) const {
    if (bins > tuning::team_bins)
      return tally<Team>(
          part, [&](Offset bin) { add_one(counts + bin, Team::size == 1 && parts.size == 1); });
    struct Bins {
      std::array<Index, tuning::team_bins> counts;
    };
    typename Team::template Shared<Bins> own;
    for (Index bin = Team::rank(); bin < bins; bin += Team::size) own->counts[bin] = 0;
    Team::barrier();
    tally<Team>(part, [&](Offset bin) { add_one(&own->counts[bin], Team::size == 1); });
    Team::barrier();
    for (Index bin = Team::rank(); bin < bins; bin += Team::size)
      if (own->counts[bin] > 0) atomic_add(counts + bin, own->counts[bin]);
  }

  template <std::integral T>
  static KITH_INLINE void add_one(T* count, bool alone) {
    if (alone)
      ++*count;
    else
      atomic_add(count, 1);
  }

  template <TeamType Team, std::invocable<Offset> Count>
  KITH_INLINE void tally(Index part, const Count& count) const {
    bool valid = true;
    stream<Team, tuning::reduce_loads_in_flight>(parts.first(part), parts.last(part), load,
                                                 [&](std::size_t, Offset bin) KITH_INLINE_LAMBDA {
                                                   if (bin < bins)
                                                     count(bin);
                                                   else
                                                     valid = false;
                                                 });
    if (!valid) atomic_store(in_range, false);
  }
};

}  // namespace detail

inline namespace KITH_OFFLOAD_NAMESPACE {

/// Element b of the result counts the values with `bin_of(value) == b`. By default each value is
/// its own bin. A bin outside [0, bins) throws std::invalid_argument, which names the first.
template <Viewable Values, Binning<ElementOf<Values>> BinOf = std::identity>
[[nodiscard]] Buffer<Offset> histogram(Context& context, const Values& values, Index bins,
                                       BinOf bin_of = {}) {
  const auto in = stage_input(context, values, "values");
  auto load = [bin_of, value = in.data()](std::size_t i) {
    return static_cast<Offset>(bin_of(value[i]));
  };
  const bool one_part = context.is_host() && context.threads() == 1 && in.size() <= ~Index{0};
  const detail::Parts parts(in.size(), one_part ? in.size() + 1 : detail::tuning::histogram_part);
  Buffer<Offset> counts(context, bins);
  Readback<bool> in_range(context, true);
  run_phases(context, item_phase(bins, [count = counts.data()](Index bin) { count[bin] = 0; }),
             Phase{parts.size, detail::HistogramTally<decltype(load)>{
                                   parts, counts.data(), in_range.slot(), bins, load}});
  if (in_range.get()) return counts;
  const auto bad = find_first(context, in.size(), [=](std::size_t i) { return load(i) >= bins; });
  throw std::invalid_argument(
      describe("kith::histogram: values[", bad.value(), "] is in none of the ", bins, " bins"));
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith
