// The cells of one step, and how they have deformed since the build.
#pragma once

#include <vector>

#include "kith/buffer/memory/buffer.hpp"
#include "kith/neighbours/steps/detail/step_pairs.hpp"

namespace kith::detail {

/// The worst case over all cells. The defaults are those of open space.
struct CellMeasures {
  /// The deformation leaves every vector at least this share of its length,
  double least_stretch = 1;
  /// and changes it by at most this share.
  double strain = 0;
  /// The terms of shift · cell, in size, add up to at most this many times their sum.
  double skew = 0;
  /// A shift's parts are at most this for each unit of length.
  double shift_per_length = 0;
  /// One over the least height of a reduced cell.
  double per_height = 0;
};

/// In the host's memory. Throws std::invalid_argument for a bad cell.
template <Precision Real>
std::vector<Lattice<Real>> lattices_of(std::span<const PeriodicCell> cells, int dimensions);

template <Precision Real>
class StepCells {
 public:
  /// `built` has the lattices of as many cells, with the same axes periodic. Cells that are the
  /// same as last time cost nothing.
  void set(const Context& context, std::span<const PeriodicCell> cells,
           std::span<const Lattice<Real>> built, int dimensions);

  const Frame<Real>* frames() const { return frames_.data(); }
  const CellMeasures& measures() const { return measures_; }

 private:
  std::vector<PeriodicCell> cells_;
  Buffer<Frame<Real>> frames_;
  CellMeasures measures_;
};

}  // namespace kith::detail
