#include "kith/pairs/detail/visitors.hpp"

namespace kith::detail {

Index GatheredRows::gather(const RowSearch& search, Simd level, Index first, Index most) {
  constexpr Index first_capacity = 112;
  constexpr Index long_row = 4096;  // past this, holding many rows would only spill the cache
  for (Index wanted = std::max(capacity_, first_capacity);;) {
    capacity_ = wanted;
    const Index count = std::min(most, capacity_ > long_row ? host_batch : gathered_homes);
    GatherSink sink{
        .first_home = first, .capacity = capacity_, .slots = nullptr, .lengths = lengths_.data()};
    pitch_ = sink.pitch();
    slots_.resize(std::max(slots_.size(), pitch_ * count));
    sink.slots = slots_.data();
    lengths_.fill(no_row);
    search.gather(level, sink, count);
    for (const Index length : lengths_)
      if (length != no_row && length > capacity_) wanted = std::max(wanted, length + length / 2);
    if (wanted == capacity_) return count;
  }
}

}  // namespace kith::detail
