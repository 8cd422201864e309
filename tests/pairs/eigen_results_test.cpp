// Eigen's types as cells, arrays and results, and in kernels.
#include "eigen_cloud.hpp"

namespace kith::testing {
namespace {

TEST(EigenArrays, VectorsServeAsRadiiAndAsResults) {
  const Eigen::Matrix3Xf points{{0, 1, 3}, {0, 0, 0}, {0, 0, 0}};
  const Eigen::VectorXf radii{{3, 0.5F, 2}};
  on_every_target([&](Context& context) {
    const SearchOptions options{.radii = Radii{RadiusRule::gather, radii}};
    EXPECT_EQ(sorted(table_of(find_neighbours(context, points, options))),
              (Table{{1, 2}, {}, {1}}));
    Eigen::VectorX<Index> lengths = Eigen::VectorX<Index>::Zero(4);
    transfer(count_neighbours(context, points, options).per_row, lengths.tail(3));
    EXPECT_EQ(lengths, (Eigen::Vector4<Index>{0, 2, 0, 1}));
  });
}

TEST(EigenCell, RowsAndColumnsAreNamed) {
  const Eigen::Matrix3d lower{{4, 0, 0}, {1, 5, 0}, {2, 3, 6}};
  EXPECT_EQ(cell_from_rows(lower).vectors[1], (Vec3<double>{1, 5, 0}));
  EXPECT_EQ(cell_from_columns(lower).vectors[1], (Vec3<double>{0, 5, 3}));
  EXPECT_EQ(vectors_as_rows(cell_from_rows(lower)), lower);
  EXPECT_EQ(vectors_as_columns(cell_from_columns(lower * lower)), lower * lower);
  EXPECT_EQ(cell_from_columns(lower, {true, false, true}).periodic,
            (std::array{true, false, true}));
  const PeriodicCell flat = cell_from_columns(Eigen::Matrix2f{{4, 1}, {0, 5}});
  EXPECT_EQ(flat.vectors[1], (Vec3<double>{1, 5, 0}));
  EXPECT_EQ(flat.periodic, (std::array{true, true, false}));
}

TEST(EigenResults, MappedShiftsGiveTheSeparations) {
  const Eigen::Matrix3Xd points = random_columns<double>();
  const Eigen::Matrix3d cell{{1, 0.3, 0.1}, {0, 1, 0.2}, {0, 0, 1}};
  on_every_target([&](Context& context) {
    const auto resident =
        find_neighbours(context, points,
                        {.cutoff = cutoff,
                         .cell = cell_from_columns(cell),
                         .contents = {.shifts = true, .separations = true, .pair_array = true}});
    if (!context.is_host()) {
      EXPECT_THAT([&] { as_eigen(resident.indices()); }, is_refused("is on device"));
    }
    const auto list = to_host(context, resident);
    const auto ends = as_eigen(list.pair_array());
    const auto shifts = as_eigen(list.shifts());
    EXPECT_EQ(as_eigen(list.indices()).data(), list.indices().data());
    EXPECT_FALSE(shifts.isZero());
    const Eigen::Matrix3Xd expected = points(Eigen::all, ends.row(1)) -
                                      points(Eigen::all, ends.row(0)) +
                                      cell * shifts.cast<double>();
    EXPECT_LT((as_eigen(list.separations<double>()) - expected).cwiseAbs().maxCoeff(), 1e-14);
  });
}

TEST(EigenSparse, HoldsTheDistancesInRange) {
  const Eigen::Matrix3Xd points = random_columns<double>();
  const auto queries = points.leftCols(40);
  Eigen::MatrixXd distances(queries.cols(), count);
  for (Eigen::Index i = 0; i < queries.cols(); ++i)
    distances.row(i) = (points.colwise() - queries.col(i)).colwise().norm();
  const Eigen::MatrixXd pattern = (distances.array() <= cutoff).cast<double>();

  on_every_target([&](Context& context) {
    const auto list = find_neighbours(context, queries, points,
                                      {.cutoff = cutoff, .contents = {.distances = true}});
    const Eigen::SparseMatrix<double> ones = to_sparse(list, count);
    EXPECT_EQ(ones.toDense(), pattern);
    const auto matrix = to_sparse(list, count, list.distances<double>());
    EXPECT_EQ(matrix.nonZeros(), ones.nonZeros());
    for (Eigen::Index i = 0; i < queries.cols(); ++i)  // coeff() bisects, so rows must be sorted
      for (Eigen::Index j = 0; j < count; ++j)
        ASSERT_NEAR(matrix.coeff(i, j), pattern(i, j) * distances(i, j), 1e-14);
  });
}

TEST(EigenSparse, CombinesImagesAndRefusesWhatDoesNotFit) {
  const Eigen::Matrix3Xd points{{0, 0.25}, {0, 0}, {0, 0}};
  on_every_target([&](Context& context) {
    const auto list = find_neighbours(context, points,
                                      {.cutoff = 1.0,
                                       .cell = PeriodicCell::orthorhombic(1, 9, 9),
                                       .contents = {.distances = true}});
    EXPECT_EQ(to_sparse<int>(list, 2).toDense(), (Eigen::Matrix2i{{2, 2}, {2, 2}}));
    EXPECT_EQ(to_sparse(list, 2, list.distances<double>()).toDense(),
              (Eigen::Matrix2d{{2, 1}, {1, 2}}));
    EXPECT_EQ(to_sparse(list, 2, list.distances<double>(), std::ranges::min).toDense(),
              (Eigen::Matrix2d{{1, 0.25}, {0.25, 1}}));
    EXPECT_THAT([&] { return to_sparse(list, 1); }, is_refused("row 0 holds point 1"));
    EXPECT_THAT([&] { return to_sparse(list, std::size_t{1} << 31); }, is_refused("StorageIndex"));
    EXPECT_THAT([&] { return to_sparse(list, 2, std::vector<double>(3)); }, is_refused("has 3"));
  });
  EXPECT_EQ(to_sparse(NeighbourList{}, 0).size(), 0);
}

TEST(EigenKernels, ComputeWithEigenAndSeeTheHostsLayout) {
  struct Body {
    float mass;
    Eigen::Vector4f velocity;
  };
  const std::vector<std::array<float, 4>> velocities{{1, 2, 2, 4}, {0, 3, 0, 4}};
  on_every_target([&](Context& context) {
    const auto in = upload(context, velocities);
    Buffer<std::array<float, 2>> out(context, velocities.size());
    for_each(context, in.size(), [in = in.view(), out = out.view()](std::size_t i) {
      const Body body{2, Eigen::Vector4f::Map(in[i].data())};
      out[i] = {body.mass * body.velocity.norm(), sizeof(Body)};
    });
    EXPECT_EQ(download(out), (std::vector<std::array<float, 2>>(2, {10, sizeof(Body)})));
  });
}

}  // namespace
}  // namespace kith::testing
