// Eigen's types as points, through whole searches.
#include "eigen_cloud.hpp"

namespace kith::testing {
namespace {

/// The reference reads `columns` through Eigen's own operator.
template <PointSet Points, class Columns>
void expect_list_of(const Points& points, const Columns& columns) {
  Cloud<typename Columns::Scalar> cloud(columns.cols());
  for (Eigen::Index i = 0; i < columns.cols(); ++i)
    for (Eigen::Index axis = 0; axis < columns.rows(); ++axis) cloud[i][axis] = columns(axis, i);
  const Table found = same_on_every_target(
      [&](Context& context) { return find_neighbours(context, points, {.cutoff = cutoff}); });
  EXPECT_EQ(sorted(found), all_pairs(cloud, cloud, cutoff, ListKind::full));
}

TEST(EigenPoints, MatricesOfEitherShapeAndOrder) {
  const Eigen::Matrix3Xf columns = random_columns<float>();
  expect_list_of(columns, columns);
  expect_list_of(Eigen::Matrix<float, 3, Eigen::Dynamic, Eigen::RowMajor>(columns), columns);
  expect_list_of(columns.array(), columns);
  const Eigen::MatrixX3d rows = random_columns<double>().transpose();
  expect_list_of(rows, rows.transpose());
  expect_list_of(Eigen::Matrix<double, Eigen::Dynamic, 3, Eigen::RowMajor>(rows), rows.transpose());
  const Eigen::Matrix2Xd flat = random_columns<double, 2>();
  expect_list_of(flat, flat);
  expect_list_of(Eigen::MatrixX3d(), Eigen::Matrix3Xd());
}

TEST(EigenPoints, MapsAndBlocks) {
  const Eigen::Matrix4Xf wide = random_columns<float, 4>();
  expect_list_of(wide.bottomRows<3>(), wide.bottomRows<3>());
  expect_list_of(wide.transpose().middleCols<2>(1), wide.middleRows<2>(1));
  expect_list_of(wide.topRows<3>().middleCols(20, 90), wide.block(0, 20, 3, 90));
  expect_list_of(wide.col(5).head<3>(), wide.block(0, 5, 3, 1));
  expect_list_of(Eigen::Ref<const Eigen::Matrix3Xf>(wide.topRows<3>()), wide.topRows<3>());
  const Eigen::Map<const Eigen::Matrix3Xf, 0, Eigen::Stride<8, 2>> spaced(wide.data(), 3,
                                                                          count / 2);
  expect_list_of(spaced, spaced);
}

TEST(EigenPoints, ContainersOfVectorsAndOfStructs) {
  struct Particle {
    std::string name;
    Eigen::Vector3f position;
  };
  const Eigen::Matrix3Xf columns = random_columns<float>();
  std::vector<Eigen::Vector3f> vectors;
  std::vector<Particle> particles;
  for (const auto& column : columns.colwise()) {
    vectors.emplace_back(column);
    particles.push_back({"", column});
  }
  expect_list_of(vectors, columns);
  expect_list_of(std::span(vectors).first(60), columns.leftCols(60));
  expect_list_of(member_points(particles, &Particle::position), columns);
  expect_list_of(std::vector<Eigen::Vector2d>{}, Eigen::Matrix2Xd());
  on_every_target([&](Context& context) {
    EXPECT_EQ(table_of(find_neighbours(context, upload(context, vectors), {.cutoff = cutoff})),
              table_of(find_neighbours(context, upload(context, columns), {.cutoff = cutoff})));
  });
}

TEST(EigenPoints, AreReadInPlace) {
  Eigen::MatrixX3d rows = Eigen::MatrixX3d::Zero(4, 3);
  std::vector<Eigen::Vector3d> vectors(4, Eigen::Vector3d::Zero());
  const auto of_rows = view_points(rows);
  const auto of_vectors = view_points(vectors);
  rows(2, 1) = vectors[2].y() = 5;
  EXPECT_EQ(of_rows[2], (Vec3<double>{0, 5, 0}));
  EXPECT_EQ(of_vectors[2], (Vec3<double>{0, 5, 0}));
}

TEST(EigenPoints, ThreePointsLieAsTheTypeOrTheCallerSays) {
  const Eigen::Matrix3d square{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
  const Eigen::Matrix3Xd columns = square;
  const Eigen::MatrixX3d rows = square;
  EXPECT_EQ(view_points(columns)[0], (Vec3<double>{1, 4, 7}));
  EXPECT_EQ(view_points(rows)[0], (Vec3<double>{1, 2, 3}));
  EXPECT_EQ(points_in_columns(square)[0], (Vec3<double>{1, 4, 7}));
  EXPECT_EQ(points_in_rows(square)[0], (Vec3<double>{1, 2, 3}));
}

TEST(EigenPoints, BadShapesAreRefused) {
  const Eigen::MatrixXd rows = Eigen::MatrixXd::Zero(5, 3);
  EXPECT_EQ(points_in_rows(rows).size(), 5);
  EXPECT_THAT([&] { points_in_columns(rows); }, is_refused("5 x 3, but points in columns need"));
  const Eigen::Map<const Eigen::Matrix3Xd, 0, Eigen::OuterStride<>> backwards(
      rows.data() + 12, 3, 5, Eigen::OuterStride<>(-3));
  EXPECT_THAT([&] { view_points(backwards); }, is_refused("a stride of -3"));
}

TEST(EigenPoints, MapsOfDeviceMemoryStayThere) {
  const auto cloud = uniform_cloud<float>(count, 7);
  on_every_target([&](Context& context) {
    const auto resident = upload(context, cloud);
    const Eigen::Map<const Eigen::Matrix3Xf> map(reinterpret_cast<const float*>(resident.data()), 3,
                                                 count);
    const auto points = points_in_columns(map, context.device());
    EXPECT_EQ(points.location(), context.device());
    EXPECT_EQ(sorted(table_of(find_neighbours(context, points, {.cutoff = cutoff}))),
              all_pairs(cloud, cloud, cutoff, ListKind::full));
  });
}

template <class T>
concept CanView = requires { kith::view_points(std::declval<T>()); };
template <class T>
concept CanViewColumns = requires { points_in_columns(std::declval<T>()); };
template <class T>
concept CanMap = requires { as_eigen(std::declval<T>()); };

// No view outlives its memory.
static_assert(CanView<Eigen::Matrix3Xf&> && CanView<Eigen::Map<Eigen::Matrix3Xf>>);
static_assert(!CanView<Eigen::Matrix3Xf> && !CanView<Eigen::Ref<const Eigen::Matrix3Xf>>);
static_assert(CanView<std::span<Eigen::Vector3f>> && !CanView<std::vector<Eigen::Vector3f>>);
static_assert(CanViewColumns<const Eigen::MatrixXd&> && !CanViewColumns<Eigen::MatrixXd>);
static_assert(CanMap<Buffer<float>&> && CanMap<View<float>&> && !CanMap<Buffer<float>>);
static_assert(!CanMap<const std::vector<float>>);
// A row of a column-major matrix is not an array.
static_assert(Viewable<Eigen::MatrixXf::ColXpr> && !Viewable<Eigen::MatrixXf::RowXpr>);
static_assert(!std::constructible_from<PeriodicCell, Eigen::Matrix3d>);

}  // namespace
}  // namespace kith::testing
