// An array that owns pooled memory.
#pragma once

#include <limits>
#include <memory>
#include <utility>

#include "kith/buffer/execution/context.hpp"
#include "kith/buffer/memory/pool.hpp"
#include "kith/buffer/memory/view.hpp"

namespace kith {

/// Uninitialised elements in a context's memory, which go back to its pool on destruction.
template <Portable T>
class Buffer {
 public:
  using value_type = T;

  Buffer() = default;
  /// Throws OutOfMemory.
  Buffer(std::shared_ptr<Pool> pool, std::size_t size)
      : pool_(std::move(pool)), block_(pool_->acquire(bytes_for(size))), size_(size) {}
  Buffer(const Context& context, std::size_t size) : Buffer(context.pool(), size) {}
  Buffer(const Buffer&) = delete;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(const Buffer&) = delete;
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (pool_) pool_->release(block_);
  }

  T* data() { return static_cast<T*>(block_.memory); }
  const T* data() const { return static_cast<const T*>(block_.memory); }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Device location() const { return pool_ ? pool_->location() : Device::host(); }

  /// Drops the elements from `size` on, and keeps the memory.
  void truncate(std::size_t size) { size_ = size < size_ ? size : size_; }

  View<T> view() { return {data(), size_, location()}; }
  View<const T> view() const { return {data(), size_, location()}; }

  /// The elements that `reset` can make room for without a new block.
  std::size_t capacity_in(const Context& context) const {
    return pool_ == context.pool() ? block_.bytes / sizeof(T) : 0;
  }

  /// Makes this `size` uninitialised elements in the context's memory, keeping its block if that is
  /// large enough. If it throws, the buffer is unchanged.
  void reset(const Context& context, std::size_t size) {
    if (pool_ == context.pool() && size <= capacity_in(context))
      size_ = size;
    else
      *this = Buffer(context, size);
  }

 private:
  /// Saturates, so that the pool refuses a size that overflows.
  static constexpr std::size_t bytes_for(std::size_t size) {
    constexpr std::size_t most = std::numeric_limits<std::size_t>::max();
    return size > most / sizeof(T) ? most : size * sizeof(T);
  }

  void swap(Buffer& other) noexcept {
    std::swap(pool_, other.pool_);
    std::swap(block_, other.block_);
    std::swap(size_, other.size_);
  }

  std::shared_ptr<Pool> pool_;
  Pool::Block block_;
  std::size_t size_ = 0;
};

}  // namespace kith
