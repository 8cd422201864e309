// Splitting points among ranks along the Morton curve.
#pragma once

#include "kith/distributed/migration.hpp"
#include "kith/pairs/search_options.hpp"

namespace kith {

/// The same on all ranks.
struct PartitionOptions {
  /// How far a rank's load may be from the mean, as a fraction of it.
  double tolerance = 0.05;
  /// Points are placed by their images in this cell. Their positions are not changed.
  std::optional<PeriodicCell> cell = {};
};

/// A stretch of the curve for each rank.
class KITH_API Partition {
 public:
  explicit Partition(Communicator world, const PartitionOptions& options = {})
      : world_(std::move(world)), options_(options) {}

  /// Where the points must go for the loads to be even. The boundaries stay while they give loads
  /// within the tolerance, so that only points which crossed one move. A load is the number of
  /// points or the sum of their `weights`, which are finite and not negative.
  template <PointSet Points>
    requires Precision<RealOf<Points>>
  [[nodiscard]] Migration balance(Context& context, const Points& points,
                                  const ArrayOption<float, double>& weights = {}) {
    return balance_points(context, view_points(points), weights);
  }

  /// Where any points belong under the boundaries that `balance` last left.
  template <PointSet Points>
    requires Precision<RealOf<Points>>
  [[nodiscard]] Migration assign(Context& context, const Points& points) const {
    return assign_points(context, view_points(points));
  }

 private:
  struct Boundaries {
    Box<double> box;
    /// Rank r has the codes from `codes[r - 1]` to `codes[r]`. It may share those two.
    std::vector<std::uint64_t> codes;
  };

  template <class Real>
  Migration balance_points(Context& context, const PointsView<Real>& points,
                           const ArrayOption<float, double>& weights);
  template <class Real>
  Migration assign_points(Context& context, const PointsView<Real>& points) const;

  Communicator world_;
  PartitionOptions options_;
  std::optional<Boundaries> boundaries_;
};

}  // namespace kith
