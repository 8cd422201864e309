// What a Verlet list holds, and the three things that are done to it.
#pragma once

#include "kith/sorting/radix_sort.hpp"
#include "steps/cells.hpp"
#include "steps/step_input.hpp"

namespace kith::detail {

/// The list's own copy of one step.
template <Precision Real>
struct Snapshot {
  Buffer<StepPoint<Real>> points;
  Buffer<Shift> wraps;  // empty unless shifts are stored
  StepCells<Real> cells;
  std::vector<Real> type_cutoffs;
  Buffer<Real> resident_type_cutoffs;
  /// The middle of the points' displacements.
  Vec3<double> drift{};
};

/// How large some points' numbers are.
template <Precision Real>
struct Sizes {
  /// Of a coordinate that a cell vector has a part in.
  Real coordinate = 0;
  Real range = 0;
};

template <Precision Real>
struct VerletState {
  // What the build was given. The skin is in the anchors' ranges, or in the type cutoffs.
  StepShape shape;
  std::vector<PeriodicCell> cells;
  std::vector<Lattice<Real>> lattices;
  std::vector<Index> system_starts;
  std::vector<double> type_cutoffs;
  Buffer<StepPoint<Real>> anchors;
  Buffer<Index> frame_of_point;
  Buffer<std::uint64_t> ids;
  Buffer<std::uint64_t> global_ids;
  Buffer<Index> row_subset;
  /// The largest of the anchors' `Sizes::coordinate`, and of the pairs' cutoffs.
  double magnitude = 0;
  double reach = 0;

  NeighbourList list;
  /// Unset if each entry is of a nearest image.
  std::optional<Buffer<Shift>> shifts;
  bool rows_are_sorted = false;
  std::shared_ptr<const SortedKeys<std::uint64_t>> sorted_ids;
  Buffer<PreviousEntry> previous_entries;

  /// A step is written to `spare`, and becomes `latest` only if the list covers it.
  Snapshot<Real> latest;
  Snapshot<Real> spare;
  bool contents_are_stale = true;

  FrameView<Real> frames_of(const Snapshot<Real>& step) const {
    return {step.cells.frames(), frame_of_point.data()};
  }
  StepPairs<Real> pairs() const;
};

/// A cell takes nearest images for a list whose reach is at most this share of its least height,
inline constexpr double height_share_at_build = 0.4;
/// and keeps to them until deformation and rounding bring it to this.
inline constexpr double height_share_at_most = 0.49;

template <Precision Real>
using WideSearch =
    std::function<void(NeighbourList&, const SearchSets<Real>&, const SearchOptions&)>;

/// Fills an empty state, mapping its entries to those of `previous` if that is not null.
template <Precision Real>
void build(Context& context, const StepInput<Real>& input, const WideSearch<Real>& search,
           const VerletState<Real>* previous, VerletState<Real>& state);

/// Writes the step to `state.spare`, in one kernel, and says whether the list covers it. The step
/// has the shape of the build, and the same axes are periodic.
template <Precision Real>
bool covers(Context& context, const StepInput<Real>& input, VerletState<Real>& state);

/// Whether, for points of this magnitude, pairs within `reach` can be of nearest images only.
template <Precision Real>
bool takes_nearest_images(const VerletState<Real>& state, const CellMeasures& cells,
                          double magnitude, double reach);

/// Sets `state.sorted_ids`. Throws std::invalid_argument if two are equal.
template <Precision Real>
void index_ids(Context& context, const VerletState<Real>* previous, VerletState<Real>& state);

/// Fills `state.previous_entries`.
template <Precision Real>
void map_entries(Context& context, const VerletState<Real>& previous, VerletState<Real>& state);

template <Precision Real>
KITH_INLINE Real periodic_magnitude(const Lattice<Real>& lattice, const Vec3<Real>& position) {
  const auto along = [&](int axis) { return std::abs(position[axis]) * lattice.moves_along[axis]; };
  return std::max(std::max(along(0), along(1)), along(2));
}

}  // namespace kith::detail
