#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace kith::benchmarks {

/// The middle value of `part` over some samples; of two, the upper.
template <class Sample, std::invocable<const Sample&> Part = std::identity>
double median(std::vector<Sample> samples, Part part = {}) {
  std::ranges::sort(samples, {}, part);
  return std::invoke(part, samples[samples.size() / 2]);
}

}  // namespace kith::benchmarks
