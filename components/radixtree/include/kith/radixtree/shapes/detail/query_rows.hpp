// Turns what a batch of queries finds into rows.
#pragma once

#include "kith/pairs/detail/row_search.hpp"
#include "kith/radixtree/shapes/detail/batch.hpp"
#include "kith/radixtree/shapes/detail/tuning.hpp"

namespace kith::detail {

/// `finder(place, take)` calls `take(entry)` for each entry of the row `finder.row(place)`.
template <class F>
concept RowFinder = Portable<F> && requires(const F& finder, Index place, void (*take)(Index)) {
  { finder.size() } -> std::same_as<Index>;
  { finder.row(place) } -> std::same_as<Index>;
  finder(place, take);
};

inline namespace KITH_OFFLOAD_NAMESPACE {

template <RowFinder Finder>
class QueryRows final : public TwoPassSearch {
 public:
  /// No row is longer than `objects`. Entries are kept only where memory is plentiful.
  QueryRows(Context& context, const Finder& finder, Index objects)
      : TwoPassSearch(finder.size(), objects), finder_(finder) {
    const std::size_t wanted = std::size_t{row_count()} * entries_kept_per_row;
    if (wanted * sizeof(Index) > context.pool()->room(false) / 8) return;
    kept_ = Buffer<Index>(context, wanted);
    kept_per_row_ = entries_kept_per_row;
  }

  Rows<Index> rows(Context& context) const {
    if (is_worth_sampling(context, row_count(), candidates())) {
      Readback<RowSample> sample(context);
      count(context, {.lengths = sample.slot()->data(), .by_group = true}, rows_in_a_sample, 0);
      check_room_for_sample(context, sample.get(), row_count());
    }
    Rows<Index> found;
    build(context, EntryKind::ids, found);
    return found;
  }

 private:
  void count(Context& context, const CountSink& sink, Index queries, Index to_keep) const {
    const auto count_row = [sink, to_keep, finder = finder_,
                            kept = kept_.data()](Index number) KITH_INLINE_LAMBDA {
      if (sink.skips(CountSink::long_row)) return;
      const Index place = sink.by_group ? sampled_place(number, finder.size()) : number;
      Index length = 0;
      finder(place, [&](Index entry) KITH_INLINE_LAMBDA {
        if (length < to_keep) kept[std::size_t{place} * to_keep + length] = entry;
        ++length;
      });
      sink.for_group(number).template close<OneLane<float>>(length, {place, finder.row(place)},
                                                            true);
    };
    for_each_fused(context, queries, count_row);
  }

  void count_all(Context& context, const CountSink& sink) const override {
    count(context, sink, row_count(), kept_per_row_);
  }

  void fill_all(Context& context, const ListSink& sink) const override {
    const auto fill_row = [sink, finder = finder_, kept = kept_.data(),
                           per_row = kept_per_row_](Index place) KITH_INLINE_LAMBDA {
      const Offset* const offsets = sink.offsets + finder.row(place);
      Index* next = sink.entries + offsets[0];
      const Index* const end = sink.entries + offsets[1];
      if (end - next <= per_row) {
        for (const Index* entry = kept + std::size_t{place} * per_row; next != end;)
          *next++ = *entry++;
        return;
      }
      finder(place, [&](Index entry) KITH_INLINE_LAMBDA {
        *next++ = entry;
        return next != end;
      });
    };
    for_each_fused(context, row_count(), fill_row);
  }

  Finder finder_;
  mutable Buffer<Index> kept_;  // scratch that the count hands to the fill
  Index kept_per_row_ = 0;
};

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
