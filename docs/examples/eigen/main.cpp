#include <Eigen/Dense>
#include <iostream>
#include <kith/eigen.hpp>
#include <kith/neighbours.hpp>

int main() {
  // A face-centred cubic crystal, in which each atom has twelve nearest neighbours.
  const Eigen::Matrix3d cell = 2 * Eigen::Matrix3d{{0, 1, 1}, {1, 0, 1}, {1, 1, 0}};
  Eigen::Matrix3Xd fractions(3, 8);
  for (int i = 0; i < 8; ++i)
    fractions.col(i) = Eigen::Vector3i(i % 2, i / 2 % 2, i / 4).cast<double>() / 2;
  const Eigen::Matrix3Xd points = cell * fractions;

  kith::Context context;
  const kith::SearchOptions options{.cutoff = 1.5,
                                    .cell = kith::cell_from_columns(cell),
                                    .contents = {.separations = true, .distances = true}};
  const auto list = kith::to_host(context, kith::find_neighbours(context, points, options));

  const auto separations = kith::as_eigen(list.separations<double>());  // 3 x entries
  const Eigen::SparseMatrix<double> adjacency = kith::to_sparse(list, points.cols());
  const auto nearest =
      kith::to_sparse(list, points.cols(), list.distances<double>(), std::ranges::min);

  const Eigen::VectorXd degrees = adjacency * Eigen::VectorXd::Ones(points.cols());
  std::cout << "degrees " << degrees.transpose() << "; bond " << nearest.coeff(0, 1) << '\n';
  return degrees.isConstant(12) && separations.colwise().squaredNorm().isConstant(2) ? 0 : 1;
}
