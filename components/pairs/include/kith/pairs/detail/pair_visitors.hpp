// The visitors behind the one-line forms and behind filters.
#pragma once

#include "kith/pairs/detail/entries.hpp"
#include "kith/pairs/detail/visitors.hpp"

namespace kith {

/// Returns whether to keep a pair, or the tag to keep it with.
template <class F, class Real>
concept PairFilter =
    PairFunction<F, Real> && (std::same_as<detail::PairResult<Real, F>, bool> ||
                              std::same_as<detail::PairResult<Real, F>, std::optional<Index>>);

namespace detail {

template <Precision Real, PairFunction<Real> F>
struct EachPair {
  static constexpr bool writes_memory = true;
  struct Nothing {};
  F function;

  KITH_INLINE Nothing state() const { return {}; }
  KITH_INLINE void begin(Nothing&, Index) const {}
  KITH_INLINE void visit(Nothing&, const Pair<Real>& pair, Index) const {
    call_with(function, pair);
  }
  KITH_INLINE void end(Nothing&, Index) const {}
};

template <class T>
  requires requires(T& sum, const T& term) { sum += term; }
KITH_INLINE void add_to(T& sum, const T& term) {
  sum += term;
}

template <class T, std::size_t size>
KITH_INLINE void add_to(std::array<T, size>& sum, const std::array<T, size>& term) {
  KITH_UNROLL
  for (std::size_t i = 0; i < size; ++i) add_to(sum[i], term[i]);
}

template <Precision Real, PairFunction<Real> F>
struct SumOfRow {
  using Sum = PairResult<Real, F>;
  F term;
  Sum* sums;

  KITH_INLINE Sum state() const { return {}; }
  KITH_INLINE void begin(Sum&, Index) const {}
  KITH_INLINE void visit(Sum& sum, const Pair<Real>& pair, Index) const {
    add_to(sum, call_with(term, pair));
  }
  KITH_INLINE void end(Sum& sum, Index id) const { sums[id] = sum; }
};

/// Lengths in the order in which they come. A sampled slot that has no row leaves a zero.
struct GrowingSample {
  RowSample lengths{};
  Index size = 0;
};

/// Counts the pairs that a filter keeps or, given `fill.entries`, stores their slots.
template <Precision Real, PairFilter<Real> F>
struct FilteredRow {
  static constexpr bool writes_memory = true;
  F filter;
  CountSink count;
  ListSink fill;
  GrowingSample* sample = nullptr;

  KITH_INLINE ListSink::Row state() const { return {}; }
  KITH_INLINE void begin(ListSink::Row& row, Index id) const {
    if (fill.entries != nullptr) row.entries = fill.entries + fill.offsets[id];
  }
  KITH_INLINE void visit(ListSink::Row& row, const Pair<Real>& pair, Index slot) const {
    if (!call_with(filter, pair)) return;
    if (fill.entries != nullptr)
      row.entries[row.length] = fill.kind == EntryKind::slots ? slot : pair.j;
    ++row.length;
  }
  KITH_INLINE void end(ListSink::Row& row, Index id) const {
    if (sample != nullptr)
      sample->lengths[atomic_add(&sample->size, 1)] = row.length;
    else if (fill.entries == nullptr)
      count.close<OneLane<Real>>(row.length, {0, id}, true);
  }
  KITH_INLINE bool gives_up() const { return count.skips(CountSink::long_row); }
  KITH_INLINE bool takes_a_sample() const { return sample != nullptr; }
};

inline namespace KITH_OFFLOAD_NAMESPACE {

/// `Searched` is a built grid or tree.
template <class Searched, PairFilter<typename Searched::Real> F>
class FilteredSearch final : public TwoPassSearch {
 public:
  FilteredSearch(const Searched& searched, const F& filter)
      : TwoPassSearch(searched.size(), searched.test().candidates.points.size()),
        searched_(searched),
        filter_(filter) {}

  void build(Context& context, EntryKind kind, Rows<Index>& rows) const override {
    if (is_worth_sampling(context, row_count(), candidates())) {
      auto sample = upload(context, std::array<GrowingSample, 1>{});
      searched_.visit_rows(context, FilteredRow<Real, F>{filter_, {}, {}, sample.data()});
      check_room_for_sample(context, download(sample).front().lengths, row_count());
    }
    TwoPassSearch::build(context, kind, rows);
  }

  /// Empty unless the filter gives tags.
  Tagger tagger(Context& context) const {
    if constexpr (std::same_as<PairResult<Real, F>, bool>) {
      return {};
    } else {
      return [this, &context](const Rows<Index>& slots, Index* tags) {
        for_each_entry(context, searched_.test(), slots, WriteColumn<Real, TagOf>{{filter_}, tags});
      };
    }
  }

 private:
  using Real = typename Searched::Real;

  struct TagOf {
    F filter;
    KITH_INLINE Index operator()(const Pair<Real>& pair) const {
      return call_with(filter, pair).value_or(0);
    }
  };

  void count_all(Context& context, const CountSink& sink) const override {
    searched_.visit_rows(context, FilteredRow<Real, F>{filter_, sink, {}});
  }
  void fill_all(Context& context, const ListSink& sink) const override {
    searched_.visit_rows(context, FilteredRow<Real, F>{filter_, {}, sink});
  }

  const Searched& searched_;
  F filter_;
};

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace detail
}  // namespace kith
