// Checks a caller's sets and options, and brings them to the context as any search needs them.
#pragma once

#include <memory>
#include <vector>

#include "kith/pairs/detail/pair_rules.hpp"

namespace kith::detail {

/// Keeps objects alive that kernels point into.
class KeptAlive {
 public:
  template <std::movable T>
  T& add(T value) {
    auto owner = std::make_shared<T>(std::move(value));
    kept_.push_back(owner);
    return *owner;
  }

 private:
  std::vector<std::shared_ptr<void>> kept_;
};

/// What a search keeps of its input once the sets are in their slots.
template <Precision Real>
struct SearchTerms {
  ListKind kind = ListKind::full;
  /// Enough if no run of candidates mixes systems; otherwise they need the general mode.
  SearchMode mode = SearchMode::open;
  Index rows = 0;
  Index points = 0;
  PairRules<Real> rules;
  KeptAlive rule_arrays;
};

template <Precision Real>
struct SearchInput {
  SearchTerms<Real> terms;
  SearchSpace<Real> space;
  Index systems;
  SourceSet<Real> points;
  std::optional<SourceSet<Real>> queries;
  KeptAlive source_arrays;
  double least_cutoff = 0;
  /// The least and greatest of the candidates' radii, if they count.
  std::array<Real, 2> radius_range = {};
};

/// What a search is for. A single list or count is made while the caller's arrays are still there.
enum class Purpose {
  any,
  one_list,  // of every pair found, so one with too many can be refused at once
  one_count,
  over_tree,  // in open space; a tree has the points, so they are neither read nor bounded
};

/// Throws std::invalid_argument for bad input, and OutOfMemory for a job that cannot fit.
template <Precision Real>
KITH_API SearchInput<Real> prepare_search(Context& context, const SearchSets<Real>& sets,
                                          const SearchOptions& options, Purpose purpose);

}  // namespace kith::detail
