// Moves records of any size into a given order.
#pragma once

#include "kith/buffer/memory/buffer.hpp"

namespace kith::detail {

/// Holds its scratch from the start, so that a lack of memory is found before anything moves.
class Permuter {
 public:
  Permuter(const Context& context, Index count, std::size_t largest_record)
      : scratch_(context, count * largest_record), count_(count) {}

  /// Record i becomes what record `order[i]` was. Both arrays are in the context's memory.
  void operator()(Context& context, const Index* order, void* records, std::size_t record_bytes);

 private:
  Buffer<unsigned char> scratch_;
  Index count_;
};

}  // namespace kith::detail
