// What a grid and a tree search have in common: built once, searched any number of times.
#pragma once

#include <memory>

#include "kith/pairs/detail/pair_visitors.hpp"
#include "kith/pairs/detail/search_input.hpp"

namespace kith {

/// The base of `Walker`, which has a `method`, `test()` and `walk<mode>()`. A search holds a sorted
/// copy of the points and of all that its options refer to, in the context's memory, so it answers
/// for the positions that it was built from. A moved-from search can only be assigned to.
template <class Walker, Precision R>
class KITH_API PairSearch {
 public:
  using Real = R;

  /// The number of rows: of queries if there are any, else of points.
  Index size() const { return terms_.rows; }
  Index points() const { return terms_.points; }
  ListKind kind() const { return terms_.kind; }

  /// The lengths of the list's rows, without the memory for their entries.
  [[nodiscard]] NeighbourCounts count(Context& context) const {
    home_.check(context);
    NeighbourCounts counts = own_passes_->count(context, kind());
    counts.method = Walker::method;
    return counts;
  }

  /// Replaces `list`, in its own memory where that is large enough. If it throws, `list` is
  /// unchanged.
  void build_list(Context& context, NeighbourList& list) const {
    build_with(context, general_passes_ ? *general_passes_ : *own_passes_, {}, list);
  }

  /// The same, with only the pairs that `filter` keeps. It runs in kernels, more than once for each
  /// pair, and must give the same answer each time.
  template <PairFilter<Real> Filter, class Compiled = detail::CompiledFor>
  void build_list(Context& context, NeighbourList& list, const Filter& filter) const {
    const detail::FilteredSearch<Walker, Filter> search(walker(), filter);
    build_with(context, search, search.tagger(context), list);
  }

  /// For languages that count from 1: `build_list` with indices alone, each one higher.
  void build_indices_from_one(Context& context, NeighbourList& list) const {
    home_.check(context);
    detail::ListStorage& storage = list.storage();
    own_passes_->build(context, detail::EntryKind::ids_from_one, storage.rows);
    storage = {kind(), std::move(storage.rows), {}, Walker::method};
  }

  /// For the searches that are built on this one.
  template <detail::RowVisitor<Real> Visitor, class Compiled = detail::CompiledFor>
  void visit_rows(Context& context, const Visitor& visitor) const {
    home_.check(context);
    in_mode(terms_.mode, [&]<detail::SearchMode mode>() {
      detail::visit_rows(context, walker().template walk<mode>(), *own_passes_, visitor);
    });
  }

 private:
  friend Walker;

  PairSearch(const Context& context, detail::SearchTerms<Real> terms, const ListContents& contents)
      : home_(context), contents_(contents), terms_(std::move(terms)) {}

  /// Calls `body.operator()<mode>()`.
  template <class Body>
  static auto in_mode(detail::SearchMode mode, const Body& body) {
    using enum detail::SearchMode;
    if (mode == open) return body.template operator()<open>();
    if (mode == periodic) return body.template operator()<periodic>();
    return body.template operator()<general>();
  }

  /// Makes the passes with `passes_of(walk, rows)`. They point into the walker's buffers.
  template <class PassesOf>
  void make_passes(const PassesOf& passes_of) {
    const auto make = [&]<detail::SearchMode mode>() -> std::unique_ptr<detail::RowSearch> {
      return passes_of(walker().template walk<mode>(), size());
    };
    own_passes_ = in_mode(terms_.mode, make);
    if (detail::needs_slots(contents_))
      general_passes_ = in_mode(detail::SearchMode::general, make);
  }

  const Walker& walker() const { return static_cast<const Walker&>(*this); }

  void build_with(Context& context, const detail::TwoPassSearch& search,
                  const detail::Tagger& tagger, NeighbourList& list) const {
    home_.check(context);
    detail::build_list(context, search, walker().test(), kind(), contents_, tagger, list.storage());
    list.storage().method = Walker::method;
  }

  detail::SlotHome home_;
  ListContents contents_;
  detail::SearchTerms<Real> terms_;
  std::unique_ptr<detail::RowSearch> own_passes_;
  std::unique_ptr<detail::RowSearch> general_passes_;  // which can give slots
};

/// A grid or a tree search.
template <class S>
concept BuiltSearch = std::derived_from<S, PairSearch<S, typename S::Real>>;

}  // namespace kith
