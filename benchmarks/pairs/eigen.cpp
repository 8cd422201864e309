// One list from the same host points in each of Eigen's layouts, beside a plain array.
#include <kith/eigen.hpp>
#include <kith/neighbours.hpp>

#include "support/harness.hpp"
#include "support/workload.hpp"

namespace kith::benchmarks {
namespace {

/// `arrange` copies a matrix of the points into the container to search.
template <std::invocable<const Eigen::Matrix3Xf&> Arrange>
void add_layout(const std::string& name, const Workload& workload, Arrange arrange) {
  add_on_every_target(name + "/" + workload.name(), [=](benchmark::State& state, Context& context) {
    const auto points = arrange(Eigen::Matrix3Xf::Map(workload.coordinates<float>().data(), 3,
                                                      static_cast<Eigen::Index>(workload.points)));
    const SearchOptions options{.cutoff = workload.cutoff_for(50)};
    NeighbourList list;
    measure(state, [&] { rebuild(context, list, points, options); });
    state.counters["entries"] = static_cast<double>(list.entries());
  });
}

}  // namespace

void add_benchmarks() {
  for (const std::size_t points : {10000, 1000000}) {
    const Workload workload{clouds::Kind::uniform, points};
    add_layout("array", workload, [](const Eigen::Matrix3Xf& columns) {
      std::vector<Vec3<float>> arrays(columns.cols());
      as_eigen(arrays) = columns;
      return arrays;
    });
    add_layout("Matrix3Xf", workload, [](const Eigen::Matrix3Xf& columns) { return columns; });
    add_layout("MatrixX3f", workload, [](const Eigen::Matrix3Xf& columns) {
      return Eigen::MatrixX3f(columns.transpose());
    });
    add_layout("Vector3f", workload, [](const Eigen::Matrix3Xf& columns) {
      return std::vector<Eigen::Vector3f>(columns.colwise().begin(), columns.colwise().end());
    });
  }
}

}  // namespace kith::benchmarks
