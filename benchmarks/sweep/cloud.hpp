// Points from any source, with the radius that gives them a stated number of neighbours.
#pragma once

#include <filesystem>

#include "support/workload.hpp"

namespace kith::benchmarks {

struct Cloud {
  std::string label;
  std::size_t points;
  int dimensions;
  std::function<std::vector<float>()> make;
  /// The radius for a mean number of neighbours. Unset, it is found by counting.
  std::function<double(double)> radius = {};

  std::string name() const { return describe(label, "/", points); }

  /// Valid until another cloud is asked for, so a cloud whose jobs run together is made once.
  const std::vector<float>& coordinates() const;
  double cutoff_for(double neighbours) const;
};

Cloud standard_cloud(const Workload& workload);
Cloud drawn_cloud(const std::string& label, std::size_t points,
                  clouds::Point (*point)(std::size_t));
/// Uniform points in the unit square.
Cloud square_cloud(std::size_t points);

/// The same points along a Morton curve.
Cloud sorted(const Cloud& cloud);
Cloud shuffled(const Cloud& cloud);

/// The files in `folder` that kith reads and that hold at least 1,000 points.
std::vector<Cloud> file_clouds(const std::filesystem::path& folder);

}  // namespace kith::benchmarks
