// A list with a skin, which serves many time steps.
#pragma once

#include <functional>
#include <memory>

#include "kith/neighbours/find_neighbours.hpp"
#include "kith/neighbours/steps/detail/step_pairs.hpp"

namespace kith {

/// What holds at one step. Any of it may differ at the next.
struct VerletOptions {
  /// The true cutoffs, without the skin. Rows cannot be ordered by distance.
  SearchOptions search;
  /// What a build adds to each pair's cutoff.
  double skin = 0;
  /// Whether a build maps each entry to the one that it had before.
  bool history = false;
  /// A number for each point that it keeps when points are reordered, added or removed. No two are
  /// equal. If it is not set, a point's id is its index.
  ArrayOption<std::uint64_t> ids = {};
};

/// Where an entry's pair was before the last build.
class PreviousEntry {
 public:
  /// A pair that is new.
  constexpr PreviousEntry() = default;
  constexpr PreviousEntry(Offset entry, bool swapped) : code_(2 * entry + (swapped ? 1 : 0)) {}

  constexpr bool exists() const { return code_ != none; }
  constexpr Offset entry() const { return code_ / 2; }
  /// Whether that entry ran from j to i.
  constexpr bool swapped() const { return code_ % 2 != 0; }

  friend constexpr bool operator==(const PreviousEntry&, const PreviousEntry&) = default;

 private:
  static constexpr Offset none = ~Offset{1};
  Offset code_ = none;
};

namespace detail {

template <Precision Real>
struct VerletState;

/// Numbers that no other build of any list has. 0: there was no build.
struct BuildStamps {
  std::uint64_t latest = 0;
  std::uint64_t previous = 0;
};

}  // namespace detail

/// Holds every pair that `find_neighbours` would give for the points and options of the latest
/// step, and some further apart. It copies what it needs of them. Bad input throws
/// std::invalid_argument, and after any exception the list is still that of the step before.
///
/// A filter is asked only during a build, so its answer must not depend on the distance. If what it
/// reads has changed, call `rebuild`.
template <Precision Real>
class KITH_API VerletList {
 public:
  /// Takes a step, and rebuilds if that is needed. Returns whether it did.
  template <PointSet Points, class... Filter, class Compiled = detail::CompiledFor>
    requires std::same_as<RealOf<Points>, Real> && OptionalFilter<Real, Filter...>
  bool update(Context& context, const Points& points, const VerletOptions& options,
              const Filter&... filter) {
    if (follow(context, view_points(points), options)) return false;
    rebuild(context, points, options, filter...);
    return true;
  }

  /// Takes a step, but only says whether a rebuild is needed. If so, the list's pairs cannot be
  /// read until there has been one.
  template <PointSet Points>
    requires std::same_as<RealOf<Points>, Real>
  [[nodiscard]] bool needs_rebuild(Context& context, const Points& points,
                                   const VerletOptions& options) {
    is_due_ = !follow(context, view_points(points), options);
    return is_due_;
  }

  /// Rebuilds, whether or not that is needed.
  template <PointSet Points, class... Filter, class Compiled = detail::CompiledFor>
    requires std::same_as<RealOf<Points>, Real> && OptionalFilter<Real, Filter...>
  void rebuild(Context& context, const Points& points, const VerletOptions& options,
               const Filter&... filter) {
    rebuild_with(context, view_points(points), options,
                 [&](NeighbourList& list, const SearchSets<Real>& sets, const SearchOptions& wide) {
                   kith::rebuild(context, list, sets, wide, filter...);
                 });
  }

  /// The number of rows.
  Index size() const;
  /// The number of entries, in range or not.
  Offset entries() const;
  std::uint64_t builds() const { return builds_; }

  /// All the entries, which keep their places until the next build. The shifts, separations and
  /// distances that `contents` asks for are those of the latest step, for one more kernel.
  const NeighbourList& candidates(Context& context);

  /// One for each entry. Throws std::logic_error unless the last build was asked for `history`.
  View<const PreviousEntry> previous_entries() const;

  // The rest is for the loops that are built on the list.

  /// Throws std::logic_error if a rebuild is due.
  detail::StepPairs<Real> pairs(const Context& context) const;
  detail::BuildStamps stamps() const { return stamps_; }

 private:
  using Search = std::function<void(NeighbourList&, const SearchSets<Real>&, const SearchOptions&)>;
  using State = detail::VerletState<Real>;
  struct KITH_API Delete {
    void operator()(State* state) const;
  };

  /// Moves on to this step if the entries cover it, and says whether they do.
  bool follow(Context& context, const PointsView<Real>& points, const VerletOptions& options);
  void rebuild_with(Context& context, const PointsView<Real>& points, const VerletOptions& options,
                    const Search& search);

  std::unique_ptr<State, Delete> state_;
  detail::BuildStamps stamps_;
  std::uint64_t builds_ = 0;
  bool is_due_ = false;
};

extern template class VerletList<float>;
extern template class VerletList<double>;

}  // namespace kith
