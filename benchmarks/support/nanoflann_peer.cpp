#include "support/nanoflann_peer.hpp"

#include <cstdint>
#include <nanoflann.hpp>

#include "support/harness.hpp"

namespace kith::benchmarks {
namespace {

struct Dataset {
  const std::vector<float>* coordinates;

  std::size_t kdtree_get_point_count() const { return coordinates->size() / 3; }
  float kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return (*coordinates)[3 * i + axis];
  }
  template <class Box>
  bool kdtree_get_bbox(Box&) const {
    return false;
  }
};

/// Appends straight to the list, with none of the copying of nanoflann's own result set.
struct RowAppender {
  std::vector<std::uint32_t>* entries;
  float squared_cutoff;
  std::uint32_t home;
  bool half;

  // NOLINTBEGIN(readability-identifier-naming): nanoflann's names
  bool addPoint(float, std::uint32_t j) const {
    if (half ? j > home : j != home) entries->push_back(j);
    return true;
  }
  float worstDist() const { return squared_cutoff; }
  // NOLINTEND(readability-identifier-naming)
  bool full() const { return true; }
};

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Dataset>, Dataset, 3>;

}  // namespace

void time_nanoflann_list(benchmark::State& state, const std::vector<float>& coordinates,
                         double cutoff, bool half) {
  const Dataset dataset{&coordinates};
  std::vector<std::uint32_t> entries;
  std::vector<std::size_t> starts(dataset.kdtree_get_point_count());
  const auto build_list = [&] {
    const Tree tree(3, dataset, {32});
    entries.clear();
    for (const std::uint32_t home : tree.vAcc) {
      starts[home] = entries.size();
      RowAppender row{&entries, static_cast<float>(cutoff * cutoff), home, half};
      tree.findNeighbors(row, &coordinates[std::size_t{3} * home], {});
    }
  };
  measure(state, build_list, 1);
  state.counters["entries"] = static_cast<double>(entries.size());
}

void time_nanoflann_nearest(benchmark::State& state, const std::vector<float>& coordinates,
                            std::size_t k) {
  const Dataset dataset{&coordinates};
  std::vector<std::uint32_t> entries(dataset.kdtree_get_point_count() * (k + 1));
  std::vector<float> squares(k + 1);
  const auto find_all = [&] {
    const Tree tree(3, dataset, {32});
    std::uint32_t* row = entries.data();
    for (const std::uint32_t home : tree.vAcc)
      row += tree.knnSearch(&coordinates[std::size_t{3} * home], k + 1, row, squares.data());
  };
  measure(state, find_all, 0);
}

void time_nanoflann_build(benchmark::State& state, const std::vector<float>& coordinates) {
  const Dataset dataset{&coordinates};
  measure(state, [&] { benchmark::DoNotOptimize(Tree(3, dataset, {32}).vAcc.front()); }, 1);
}

}  // namespace kith::benchmarks
