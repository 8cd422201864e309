#include "kith/buffer/memory/pool.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "kith/buffer/execution/errors.hpp"

namespace kith {
namespace {

constexpr std::size_t largest_block = std::size_t{1} << 60;
/// A smaller block is not worth asking the system how much memory is free.
constexpr std::size_t checked_block = std::size_t{16} << 20;

/// Rounds up by at most a sixteenth, so that a block still fits when its use grows a little.
constexpr std::size_t block_size(std::size_t bytes) {
  const std::size_t step = std::max<std::size_t>(256, std::bit_floor(bytes) / 16);
  return divide_rounding_up(bytes, step) * step;
}

}  // namespace

Pool::Pool(detail::MemorySpace space, std::optional<std::size_t> limit)
    : space_(space), limit_(limit.value_or(std::numeric_limits<std::size_t>::max())) {}

Pool::~Pool() { drop_cached_above(0); }

Pool::Block Pool::acquire(std::size_t bytes, bool stamped) {
  if (bytes == 0) return {};
  const std::lock_guard lock(mutex_);
  const std::size_t size = block_size(std::min(bytes, largest_block));

  auto best = cached_.end();
  for (auto block = cached_.begin(); block != cached_.end(); ++block)
    if ((block->stamp != 0) == stamped && block->bytes >= size &&
        (stamped || block->bytes <= size + size / 2) &&
        (best == cached_.end() || block->bytes <= best->bytes))
      best = block;

  Block block;
  if (best != cached_.end()) {
    block = *best;
    cached_.erase(best);
    usage_.cached -= block.bytes;
  } else {
    // A host allocation can succeed and the process then be killed, so check first.
    const std::size_t available = size >= checked_block ? measure_room() : limit_ - usage_.in_use;
    if (size <= available) {
      const std::size_t in_use = usage_.in_use + size;
      drop_cached_above(std::min(2 * std::max(usage_.peak, in_use) - in_use, available - size));
      cached_.reserve(blocks_ + 1);  // so that `release` never allocates
      block = {detail::allocate_raw(space_, size), size};
      if (block.memory == nullptr) {
        drop_cached_above(0);
        block.memory = detail::allocate_raw(space_, size);
      }
    }
    if (block.memory == nullptr)
      throw OutOfMemory(describe("kith: out of memory on device '", location().name(), "': wanted ",
                                 bytes, " bytes, with ", measure_room(), " available"),
                        bytes);
    ++blocks_;
    ++usage_.allocations;
  }
  usage_.in_use += block.bytes;
  usage_.peak = std::max(usage_.peak, usage_.in_use);
  return block;
}

void Pool::release(Block block) noexcept {
  if (block.memory == nullptr) return;
  const std::lock_guard lock(mutex_);
  cached_.push_back(block);
  usage_.in_use -= block.bytes;
  usage_.cached += block.bytes;
}

void Pool::trim() noexcept {
  const std::lock_guard lock(mutex_);
  drop_cached_above(0);
}

std::size_t Pool::room(bool refresh) {
  const std::lock_guard lock(mutex_);
  if (refresh || !capacity_) return measure_room();
  return *capacity_ - std::min(*capacity_, usage_.in_use);
}

PoolUsage Pool::usage() const {
  const std::lock_guard lock(mutex_);
  return usage_;
}

void Pool::drop_cached_above(std::size_t bytes) noexcept {
  auto block = cached_.begin();
  for (; usage_.cached > bytes; ++block, --blocks_) {
    detail::release_raw(space_, block->memory, block->bytes);
    usage_.cached -= block->bytes;
  }
  cached_.erase(cached_.begin(), block);
}

std::size_t Pool::measure_room() {
  capacity_ = std::min(limit_, usage_.in_use + usage_.cached + detail::free_bytes(space_));
  return *capacity_ - usage_.in_use;
}

}  // namespace kith
