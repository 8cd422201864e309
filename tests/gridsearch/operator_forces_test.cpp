// Forces summed by operator searches, against all-pairs search.
#include "gridsearch/operator_support.hpp"

namespace kith::testing {
namespace {

/// Pushes the members of a pair apart with equal and opposite forces.
template <Precision Real>
struct Repel {
  PointsView<Real> points;
  Vec3<Real>* forces;

  void operate(Index home, Index near) const {
    for (int axis = 0; axis < 3; ++axis) {
      const Real force = points[near][axis] - points[home][axis];
      atomic_add(&forces[near][axis], force);
      atomic_add(&forces[home][axis], -force);
    }
  }
};

/// The same forces, summed in the operator's own state.
template <Precision Real>
struct GatherRepulsion {
  PointsView<Real> points;
  Vec3<Real>* forces;
  Vec3<Real> sum{};

  void begin(Index) { sum = {}; }
  void operate(Index home, Index near) {
    for (int axis = 0; axis < 3; ++axis) sum[axis] += points[home][axis] - points[near][axis];
  }
  void end(Index home) const { forces[home] = sum; }
};

template <Precision Real>
void forces_match_all_pairs() {
  auto cloud = uniform_cloud<Real>(3000, 5, 256);
  for (auto& point : cloud)
    for (Real& value : point) value = std::round(value);  // sums are exact in any order
  constexpr double cutoff = 40;
  Cloud<Real> expected(cloud.size());
  const Table rows = all_pairs(cloud, cloud, cutoff, ListKind::full);
  for (Index i = 0; i < cloud.size(); ++i)
    for (const Index j : rows[i])
      for (int axis = 0; axis < 3; ++axis) expected[i][axis] += cloud[i][axis] - cloud[j][axis];

  on_every_target([&](Context& context) {
    const auto points = upload(context, cloud);
    const CellList cells(context, grid_around(context, points, cutoff), points);
    auto forces = upload(context, Cloud<Real>(cloud.size()));
    search_insiders_half(context, cells, cutoff, Repel<Real>{view_points(points), forces.data()},
                         IgnoreCount{});
    EXPECT_TRUE(download(forces) == expected);

    forces = upload(context, Cloud<Real>(cloud.size(), {1, 1, 1}));
    search_insiders_full(context, cells, cutoff,
                         GatherRepulsion<Real>{view_points(points), forces.data()});
    EXPECT_TRUE(download(forces) == expected);
  });
}

TEST(OperatorForces, Float) { forces_match_all_pairs<float>(); }
TEST(OperatorForces, Double) { forces_match_all_pairs<double>(); }

}  // namespace
}  // namespace kith::testing
