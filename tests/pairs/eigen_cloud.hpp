// The cloud that the Eigen tests search. The searches' headers come before the adapters here, and
// after them in the example, so that both orders are compiled.
#pragma once

// clang-format off
#include <kith/neighbours.hpp>
#include <kith/eigen.hpp>
// clang-format on

#include "support/all_pairs.hpp"
#include "support/refusal.hpp"

namespace kith::testing {

inline constexpr Eigen::Index count = 150;
inline constexpr double cutoff = 0.25;

/// The points of an ordinary cloud, one to a column.
template <Precision Real, int dimensions = 3>
Eigen::Matrix<Real, dimensions, Eigen::Dynamic> random_columns() {
  const auto cloud = uniform_cloud<Real, dimensions>(count, 7);
  return as_eigen(cloud);
}

}  // namespace kith::testing
