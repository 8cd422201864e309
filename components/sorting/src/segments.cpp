#include "segments.hpp"

#include <algorithm>
#include <limits>

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/sorting/detail/sort_job.hpp"

namespace kith::detail {
namespace {

struct Survey {
  static constexpr Offset none = std::numeric_limits<Offset>::max();

  Offset first_bad = none;
  Offset longest = 0;
  Offset squared_lengths = 0;
};

}  // namespace

Segments checked_segments(Context& context, std::string_view caller, View<const Offset> offsets,
                          Index keys) {
  const Index size = checked_length(caller, "offsets", offsets.size(), offsets.size());
  if (size == 0) {
    if (keys == 0) return {};
    throw std::invalid_argument(
        describe(caller, ": 'offsets' is empty but there are ", keys, " keys"));
  }
  const auto examine = [=](std::size_t i) {
    const Offset previous = i == 0 ? 0 : offsets[i - 1];
    const Offset least = i + 1 == size ? std::max<Offset>(keys, previous) : previous;
    const Offset most = i == 0 ? 0 : keys;
    if (offsets[i] < least || offsets[i] > most) return Survey{.first_bad = i};
    const Offset length = offsets[i] - previous;
    return Survey{.longest = length, .squared_lengths = length * length};
  };
  const Survey survey = transform_reduce(context, size, Survey{}, examine, [](Survey a, Survey b) {
    return Survey{std::min(a.first_bad, b.first_bad), std::max(a.longest, b.longest),
                  a.squared_lengths + b.squared_lengths};
  });
  if (survey.first_bad != Survey::none)
    throw std::invalid_argument(describe(caller, ": offsets[", survey.first_bad, "] is ",
                                         download(offsets.slice(survey.first_bad, 1)).front(),
                                         "; they must rise from 0 to ", keys));
  return {offsets, size - 1, survey.longest, survey.squared_lengths};
}

}  // namespace kith::detail
