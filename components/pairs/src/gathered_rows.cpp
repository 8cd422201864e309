#include "kith/pairs/detail/visitors.hpp"

namespace kith::detail {

Index GatheredRows::gather(const Context& context, const RowSearch& search, Index first,
                           Index most) {
  constexpr Index first_capacity = 112;
  constexpr Index long_row = 4096;  // past this, holding many rows would only spill the cache
  for (Index wanted = std::max(capacity_, first_capacity);;) {
    capacity_ = wanted;
    const Index count = std::min(most, capacity_ > long_row ? host_batch : gathered_homes);
    GatherSink sink{
        .first_home = first, .capacity = capacity_, .slots = nullptr, .lengths = lengths_.data()};
    pitch_ = sink.pitch();
    if (capacity_ <= long_row) {
      for_short_rows_.resize(std::max(for_short_rows_.size(), pitch_ * count));
      slots_ = for_short_rows_.data();
    } else {
      for_long_rows_.reset(context, pitch_ * count);
      slots_ = for_long_rows_.data();
    }
    sink.slots = slots_;
    lengths_.fill(no_row);
    search.gather(context.simd(), sink, count);
    for (const Index length : lengths_)
      if (length != no_row && length > capacity_) wanted = std::max(wanted, length + length / 2);
    if (wanted == capacity_) return count;
  }
}

}  // namespace kith::detail
