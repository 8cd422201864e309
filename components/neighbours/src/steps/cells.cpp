#include "steps/cells.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kith/buffer/memory/transfer.hpp"
#include "kith/neighbours/steps/cell_wrap.hpp"

namespace kith::detail {
namespace {

using Matrix = std::array<Vec3<double>, 3>;

double norm_of(const Matrix& m) {
  const auto length = [&](int row) { return std::hypot(m[row][0], m[row][1], m[row][2]); };
  return std::hypot(length(0), length(1), length(2));
}

/// A position's dot product with row k is its fraction of the caller's vector k.
template <Precision Real>
Matrix duals_of(const Lattice<Real>& lattice) {
  Matrix duals{};
  for (int k = 0; k < 3; ++k)
    for (int m = 0; m < 3; ++m)
      for (int axis = 0; axis < 3; ++axis)
        duals[k][axis] += lattice.reduced[m][k] * lattice.dual[m][axis];
  return duals;
}

/// It is exactly zero if the cell is unchanged, and moves nothing along open directions.
template <Precision Real>
Matrix strain_between(const Lattice<Real>& built, const Lattice<Real>& now) {
  const Matrix duals = duals_of(built);
  Matrix strain{};
  for (int k = 0; k < 3; ++k)
    for (int row = 0; row < 3; ++row)
      for (int column = 0; column < 3; ++column)
        strain[row][column] +=
            (double{now.vectors[k][row]} - built.vectors[k][row]) * duals[k][column];
  return strain;
}

/// A lower bound on the least singular value of I + g, from the roots of the characteristic cubic
/// of (I + g)ᵀ(I + g) - I.
double least_stretch_of(const Matrix& g) {
  Matrix b{};
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j)
      b[i][j] = g[i][j] + g[j][i] + g[0][i] * g[0][j] + g[1][i] * g[1][j] + g[2][i] * g[2][j];
  const double mean = (b[0][0] + b[1][1] + b[2][2]) / 3;
  for (int i = 0; i < 3; ++i) b[i][i] -= mean;
  const double spread = norm_of(b) / std::sqrt(6.0);
  double least = mean;
  if (spread > 0) {
    for (Vec3<double>& row : b)
      for (double& value : row) value /= spread;
    const double determinant = b[0][0] * (b[1][1] * b[2][2] - b[1][2] * b[2][1]) -
                               b[0][1] * (b[1][0] * b[2][2] - b[1][2] * b[2][0]) +
                               b[0][2] * (b[1][0] * b[2][1] - b[1][1] * b[2][0]);
    const double angle = std::acos(std::clamp(determinant / 2, -1.0, 1.0));
    least += 2 * spread * std::cos((angle + 2 * std::numbers::pi) / 3);
  }
  // A double root keeps only half its digits.
  const double error = 1e-6 * (spread + norm_of(g) * (1 + norm_of(g)));
  return std::sqrt(std::max(0.0, 1 + least - error));
}

template <Precision Real>
void include(CellMeasures& measures, const Lattice<Real>& lattice) {
  const Matrix duals = duals_of(lattice);
  double skew = 0;
  for (int k = 0; k < 3; ++k) {
    const Vec3<Real>& vector = lattice.vectors[k];
    const double dual = std::hypot(duals[k][0], duals[k][1], duals[k][2]);
    skew += dual * std::hypot(double{vector[0]}, double{vector[1]}, double{vector[2]});
    measures.shift_per_length = std::max(measures.shift_per_length, dual);
    measures.per_height = std::max(measures.per_height, lattice.per_height[k]);
  }
  measures.skew = std::max(measures.skew, skew);
}

template <Precision Real>
Lattice<Real> lattice_at(std::span<const PeriodicCell> cells, std::size_t i, int dimensions) {
  return cells.size() == 1 ? lattice_of<Real>(cells[i], dimensions, "cell")
                           : lattice_of<Real>(cells[i], dimensions, "systems.cells", i);
}

}  // namespace

template <Precision Real>
std::vector<Lattice<Real>> lattices_of(std::span<const PeriodicCell> cells, int dimensions) {
  std::vector<Lattice<Real>> lattices(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i)
    lattices[i] = lattice_at<Real>(cells, i, dimensions);
  return lattices;
}

template <Precision Real>
void StepCells<Real>::set(const Context& context, std::span<const PeriodicCell> cells,
                          std::span<const Lattice<Real>> built, int dimensions) {
  if (std::ranges::equal(cells, cells_, {}, &PeriodicCell::vectors, &PeriodicCell::vectors)) return;
  Buffer<Frame<Real>> on_host(context.host_pool(), cells.size());
  CellMeasures measures{.least_stretch = HUGE_VAL};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Lattice<Real> lattice = lattice_at<Real>(cells, i, dimensions);
    const Matrix strain = strain_between(built[i], lattice);
    on_host.view()[i] = {lattice, strain};
    measures.least_stretch = std::min(measures.least_stretch, least_stretch_of(strain));
    measures.strain = std::max(measures.strain, norm_of(strain));
    include(measures, built[i]);
    include(measures, lattice);
  }
  frames_.reset(context, cells.size());
  transfer(on_host, frames_);
  cells_.assign(cells.begin(), cells.end());
  measures_ = measures;
}

template std::vector<Lattice<float>> lattices_of(std::span<const PeriodicCell>, int);
template std::vector<Lattice<double>> lattices_of(std::span<const PeriodicCell>, int);
template class StepCells<float>;
template class StepCells<double>;

}  // namespace kith::detail

namespace kith {

template <Precision Real>
CellWrap<Real>::CellWrap(const PeriodicCell& cell) {
  const detail::Lattice<Real> lattice = detail::lattice_of<Real>(cell, 3, "cell");
  vectors_ = lattice.vectors;
  duals_ = detail::duals_of(lattice);
}

template class CellWrap<float>;
template class CellWrap<double>;

}  // namespace kith
