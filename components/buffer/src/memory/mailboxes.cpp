#include "kith/buffer/memory/mailboxes.hpp"

#include <limits>
#include <vector>

namespace kith::detail {

MailboxMemory::MailboxMemory(const Context& context, std::size_t words)
    : pool_(context.pool()),
      block_(pool_->acquire_stamped((counter_words + words) * sizeof(std::uint64_t))) {
  try {
    if (block_.stamp == 0) clear();
  } catch (...) {
    pool_->release(block_);
    throw;
  }
}

MailboxMemory::~MailboxMemory() { pool_->release(block_); }

std::uint32_t MailboxMemory::next_stamp() {
  if (block_.stamp == std::numeric_limits<std::uint32_t>::max()) clear();
  return ++block_.stamp;
}

void MailboxMemory::clear() {
  const std::vector<std::byte> zeros(block_.bytes);
  copy_bytes(block_.memory, pool_->location(), zeros.data(), Device::host(), zeros.size());
  block_.stamp = 1;
}

}  // namespace kith::detail
