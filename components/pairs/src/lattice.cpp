#include "kith/pairs/detail/lattice.hpp"

#include <Eigen/Dense>
#include <cmath>
#include <limits>

#include "kith/buffer/execution/errors.hpp"

namespace kith::detail {
namespace {

using Basis = Eigen::Matrix3d;  // a vector in each column; those of open axes are zero, and last

/// Lenstra, Lenstra and Lovász's reduction of the first `rank` columns. Returns the integer matrix
/// by which the basis is multiplied.
Basis reduction_of(const Basis& basis, int rank) {
  constexpr double lovasz_factor = 0.99;
  constexpr int most_steps = 1000;  // any basis is correct, so rounding may cut this short
  Basis change = Basis::Identity();
  for (int k = 1, step = 0; k < rank && step < most_steps; ++step) {
    Basis square = basis * change;
    if (k == 2)
      square.col(1) -=
          square.col(0) * (square.col(1).dot(square.col(0)) / square.col(0).squaredNorm());
    const auto part_along = [&](int j) {
      return (basis * change.col(k)).dot(square.col(j)) / square.col(j).squaredNorm();
    };
    for (int j = k - 1; j >= 0; --j)
      if (const double part = part_along(j); std::abs(part) > 0.51)
        change.col(k) -= std::round(part) * change.col(j);
    Eigen::Vector3d rest = basis * change.col(k);
    if (k == 2) rest -= part_along(0) * square.col(0);
    if (rest.squaredNorm() >= lovasz_factor * square.col(k - 1).squaredNorm()) {
      ++k;
    } else {
      change.col(k).swap(change.col(k - 1));
      k = std::max(k - 1, 1);
    }
  }
  return change;
}

/// The basis with unit vectors, square to the rest, in place of those of open axes.
Basis completed(Basis basis, int rank) {
  if (rank == 1) basis.col(1) = basis.col(0).unitOrthogonal();
  if (rank < 3) basis.col(2) = basis.col(0).cross(basis.col(1)).normalized();
  return basis;
}

/// Drops the vectors that no reduced vector uses, and notes which axes the rest move along.
template <Precision Real>
void settle_vectors(Lattice<Real>& lattice) {
  lattice.moves_along = {};
  for (int k = 0; k < 3; ++k) {
    if (lattice.reduced[0][k] == 0 && lattice.reduced[1][k] == 0 && lattice.reduced[2][k] == 0)
      lattice.vectors[k] = {};
    for (int axis = 0; axis < 3; ++axis)
      if (lattice.vectors[k][axis] != 0) lattice.moves_along[axis] = 1;
  }
}

}  // namespace

template <Precision Real>
void open_unused_directions(Lattice<Real>& lattice, const Box<Real>& box, double reach) {
  constexpr double safely_less_than_a_cell = 0.75;
  for (int m = 0; m < 3; ++m) {
    double span = reach * lattice.per_height[m];
    for (int axis = 0; axis < 3; ++axis)
      if (lattice.dual[m][axis] != 0)
        span += std::abs(lattice.dual[m][axis]) * (double{box.high[axis]} - box.low[axis]);
    if (span >= safely_less_than_a_cell) continue;
    lattice.edges[m] = lattice.dual[m] = {};
    lattice.reduced[m] = {};
    lattice.per_height[m] = lattice.heights[m] = 0;
  }
  settle_vectors(lattice);
}

template void open_unused_directions(Lattice<float>&, const Box<float>&, double);
template void open_unused_directions(Lattice<double>&, const Box<double>&, double);

template <Precision Real>
Lattice<Real> lattice_of(const PeriodicCell& cell, int dimensions, std::string_view name,
                         std::optional<std::size_t> number) {
  using Limits = std::numeric_limits<Real>;
  const auto refuse = [&](const auto&... reason) {
    throw std::invalid_argument(
        describe("kith: ", name, number ? describe("[", *number, "]") : "", " ", reason...));
  };
  Lattice<Real> lattice{};
  Basis basis = Basis::Zero();
  std::array<int, 3> axis_of{};
  int rank = 0;
  for (int k = 0; k < 3; ++k) {
    if (!cell.periodic[k]) continue;
    for (int axis = 0; axis < 3; ++axis) {
      if (!(std::abs(cell.vectors[k][axis]) <= std::min<double>(Limits::max(), 1e50)))
        refuse("has ", cell.vectors[k][axis], " in vector ", k, ", which is NaN or too large");
      basis(axis, rank) = lattice.vectors[k][axis] = static_cast<Real>(cell.vectors[k][axis]);
    }
    if (basis.col(rank).isZero(0)) refuse("is singular: vector ", k, " is periodic but zero");
    if (dimensions == 2 && basis(2, rank) != 0)
      refuse("has vector ", k, " periodic and out of the plane of two-dimensional points");
    axis_of[rank++] = k;
  }
  if (rank == 0) return lattice;

  const Basis whole = completed(basis, rank);
  if (!(std::abs(whole.determinant()) > 8 * Limits::epsilon() * whole.colwise().norm().prod()))
    refuse(
        "is singular: its periodic vectors are not independent, or too skewed for this precision");
  const Basis change = reduction_of(basis, rank);
  constexpr double most_skew = 1 << 20;
  if (change.cwiseAbs().maxCoeff() > most_skew)
    refuse("is skewed by more than ", most_skew, " of its own vectors");
  const Basis edges = basis * change;
  const Basis dual = completed(edges, rank).inverse();
  for (int m = 0; m < rank; ++m) {
    lattice.edges[m] = {edges(0, m), edges(1, m), edges(2, m)};
    lattice.dual[m] = {dual(m, 0), dual(m, 1), dual(m, 2)};
    lattice.per_height[m] = dual.row(m).norm();
    lattice.heights[m] = 1 / lattice.per_height[m];
    for (int k = 0; k < rank; ++k)
      lattice.reduced[m][axis_of[k]] = static_cast<std::int32_t>(change(k, m));
  }
  settle_vectors(lattice);
  return lattice;
}

template Lattice<float> lattice_of(const PeriodicCell&, int, std::string_view,
                                   std::optional<std::size_t>);
template Lattice<double> lattice_of(const PeriodicCell&, int, std::string_view,
                                    std::optional<std::size_t>);

}  // namespace kith::detail
