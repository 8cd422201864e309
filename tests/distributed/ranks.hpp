// The ranks and targets that tests run on, and clouds that every rank can draw in full.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <random>

#include "kith/distributed.hpp"

namespace kith::testing {

/// Its messages go in short pieces, as those over 2 GiB do by default.
inline const Communicator& world() {
  static const Communicator ranks(MPI_COMM_WORLD, {.message_limit = 1001});
  return ranks;
}

/// The host, on one thread, and the rank's device if there is one or one is needed.
inline std::vector<Context>& rank_contexts() {
  static std::vector<Context> all = [] {
    std::vector<Context> made;
    made.emplace_back(ContextOptions{.device = Device::host(), .threads = 1});
    const Device device = world().device();
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment
    if (!device.is_host() || std::getenv("KITH_TEST_NEEDS_DEVICE") != nullptr)
      made.emplace_back(ContextOptions{.device = device.is_host() ? Device::number(0) : device});
    return made;
  }();
  return all;
}

inline Context& host() { return rank_contexts().front(); }

inline void on_host_and_device(const std::function<void(Context&)>& body) {
  for (Context& context : rank_contexts()) {
    SCOPED_TRACE(describe("rank ", world().rank(), " on ", context.device().name()));
    body(context);
  }
}

using Cloud = std::vector<Vec3<float>>;

/// In the unit cube. With `steps`, on a lattice of so many a side, where distances tie.
inline Cloud random_cloud(std::size_t count, unsigned seed, unsigned steps = 1U << 20) {
  std::mt19937 random(seed);
  Cloud cloud(count);
  for (Vec3<float>& point : cloud)
    for (float& x : point) x = static_cast<float>(random() % steps) / static_cast<float>(steps);
  return cloud;
}

enum class Spread { along_curve, scattered, on_last_rank };

/// The numbers of the points that this rank owns.
inline std::vector<Index> share_of(const Cloud& cloud, Spread spread) {
  const int last = world().size() - 1;
  std::vector<Index> own;
  for (auto i = static_cast<Index>(cloud.size()); i-- > 0;)
    if (world().rank() ==
        (spread == Spread::on_last_rank ? last : static_cast<int>(i) % (last + 1)))
      own.push_back(i);
  if (spread != Spread::along_curve) return own;
  return download(
      Partition(world()).balance(host(), gather(host(), cloud, own)).apply(host(), own));
}

/// Ids keep the points' order, and do not fit in 32 bits.
constexpr GlobalId id_of(Index point) { return (GlobalId{point} << 33) + 5; }

inline std::vector<GlobalId> ids_of(const std::vector<Index>& points) {
  std::vector<GlobalId> ids(points.size());
  std::ranges::transform(points, ids.begin(), id_of);
  return ids;
}

template <Portable T>
std::vector<T> part_of(const std::vector<T>& values, const std::vector<Index>& points) {
  return download(gather(host(), values, points));
}

}  // namespace kith::testing
