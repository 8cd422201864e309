// Keeps released blocks for reuse, since a device allocation costs as much as a small search.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "kith/buffer/execution/device_memory.hpp"

namespace kith {

struct PoolUsage {
  std::size_t in_use = 0;       // bytes in live buffers
  std::size_t peak = 0;         // the most that `in_use` has been
  std::size_t cached = 0;       // bytes kept for reuse
  std::size_t allocations = 0;  // requests that went to the system
};

/// A pool holds at most twice its peak use, and gives all that it has cached back to the system
/// before it reports a lack of memory. Any thread may release a block.
class KITH_API Pool {
 public:
  struct Block {
    void* memory = nullptr;
    std::size_t bytes = 0;
    std::uint32_t stamp = 0;  // the last that its mailboxes used; zero if it holds anything else
  };

  explicit Pool(detail::MemorySpace space, std::optional<std::size_t> limit = {});
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// A block of at least `bytes`. Throws OutOfMemory.
  Block acquire(std::size_t bytes) { return acquire(bytes, false); }
  /// The same for mailboxes. A block that was released with a stamp comes back only from this call,
  /// with its contents intact.
  Block acquire_stamped(std::size_t bytes) { return acquire(bytes, true); }
  void release(Block block) noexcept;
  /// Gives the cached blocks back to the system.
  void trim() noexcept;

  /// The bytes that could still be acquired. Asking the system takes microseconds, so its last
  /// answer is reused unless `refresh` is set.
  std::size_t room(bool refresh);

  Device location() const { return space_.location(); }
  PoolUsage usage() const;

 private:
  Block acquire(std::size_t bytes, bool stamped);
  void drop_cached_above(std::size_t bytes) noexcept;
  std::size_t measure_room();

  detail::MemorySpace space_;
  std::size_t limit_;
  std::optional<std::size_t> capacity_;  // held and free bytes, when last measured
  mutable std::mutex mutex_;
  std::vector<Block> cached_;  // oldest first
  std::size_t blocks_ = 0;     // live and cached
  PoolUsage usage_;
};

}  // namespace kith
