// Cutting the Morton curve, whose points lie on all ranks, into stretches of even load.
#pragma once

#include "kith/distributed/communicator.hpp"
#include "kith/sorting/radix_sort.hpp"

namespace kith::detail {

/// A rank's points along the curve. Loads are integers, so that all ranks get the same sums.
struct Curve {
  SortedKeys<std::uint64_t> sorted;
  /// The load before each point, and then the rank's whole load.
  Buffer<std::uint64_t> load_before;
};

/// For each rank but the last, where its stretch ends.
struct Splitters {
  std::vector<std::uint64_t> codes;
  /// In this rank's sorted points.
  std::vector<Index> cuts;
};

/// The cuts for stored codes. A point on a boundary stays as near to its present rank as it can.
std::vector<Index> cuts_at(Context& context, const Communicator& world, const Curve& curve,
                           const std::vector<std::uint64_t>& codes);

bool is_balanced(Context& context, const Communicator& world, const Curve& curve,
                 std::vector<Index> cuts, double tolerance);

/// Loads come within a quarter of `tolerance` of the mean, or as near as single points allow.
Splitters find_splitters(Context& context, const Communicator& world, const Curve& curve,
                         double tolerance);

}  // namespace kith::detail
