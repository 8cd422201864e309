// Timing a search as --repeat defines it.
#pragma once

#include <algorithm>
#include <chrono>
#include <concepts>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace kith::cli {

template <std::movable Result>
struct Timed {
  Result result;
  double milliseconds = 0;
};

/// Calls `search` `runs` times, at least once, and keeps the last result. The time is the median of
/// the runs after the first, which alone pays for memory and for loading kernels.
template <std::invocable Search>
Timed<std::invoke_result_t<Search>> time_search(std::size_t runs, Search search) {
  using Clock = std::chrono::steady_clock;
  std::optional<std::invoke_result_t<Search>> result;
  std::vector<double> times;
  do {
    result.reset();  // so that two results never need room at once
    const Clock::time_point start = Clock::now();
    result.emplace(search());
    times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  } while (times.size() < runs);

  if (times.size() > 1) times.erase(times.begin());
  std::ranges::sort(times);
  const double median = (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
  return {std::move(*result), median};
}

}  // namespace kith::cli
