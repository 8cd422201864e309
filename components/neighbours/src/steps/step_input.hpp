// One step's points and options, brought to the context.
#pragma once

#include "kith/geometry/points.hpp"
#include "kith/neighbours/steps/verlet_list.hpp"

namespace kith::detail {

/// All that must stay the same between builds and is not an array.
struct StepShape {
  using Length = std::optional<std::size_t>;

  Index points;
  int dimensions;
  std::optional<RadiusRule> rule;
  Length type_cutoffs, ids, global_ids, row_subset;
  std::optional<std::array<Index, 2>> rows;
  std::size_t cells;
  bool half, history;
  ListContents contents;

  friend bool operator==(const StepShape&, const StepShape&) = default;
};

/// Each point's StepPoint.
template <Precision Real>
struct StepSource {
  PointsView<Real> points;
  const Real* radii;
  const Index* types;
  Real cutoff;

  KITH_INLINE StepPoint<Real> operator[](Index i) const {
    if (types != nullptr) return {points[i], static_cast<Real>(types[i])};
    return {points[i], radii != nullptr ? radii[i] : cutoff};
  }
};

/// Checks all that needs no kernel, and that a build would not check in the same way.
template <Precision Real>
class StepInput {
 public:
  StepInput(Context& context, const PointsView<Real>& points, const VerletOptions& options);

  const VerletOptions& options() const { return options_; }
  StepShape shape() const;
  StepSource<Real> source() const {
    return {points_.view(), radii_.data(), types_.data(), cutoff_};
  }
  /// None in open space, one that all points share, or one for each system.
  std::span<const PeriodicCell> cells() const;
  std::span<const Index> system_starts() const;
  std::span<const double> type_cutoffs() const;

  View<const std::uint64_t> ids() const { return ids_.view(); }
  View<const std::uint64_t> global_ids() const { return global_ids_.view(); }
  View<const Index> row_subset() const { return row_subset_.view(); }

  /// Throws what `find_neighbours` would, for input that is known to be bad.
  [[noreturn]] void refuse(Context& context) const;

 private:
  bool is_well_formed() const;

  const VerletOptions& options_;
  Points<Real> points_;
  Real cutoff_ = 0;
  Staged<const Real> radii_;
  Staged<const Index> types_;
  Staged<const std::uint64_t> ids_;
  Staged<const std::uint64_t> global_ids_;
  Staged<const Index> row_subset_;
};

}  // namespace kith::detail
