// The part of a file that is in memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "source.hpp"

namespace kith::io {

/// One block of a source at a time. A view stays valid until the window moves, or for as long as a
/// copy of the window stays where it was.
class Window {
 public:
  explicit Window(const Source& source) : source_(&source) {}

  /// At least `count` bytes from `offset` on, unless the source ends first. `offset` lies within it
  /// or at its end.
  std::string_view from(std::uint64_t offset, std::size_t count) {
    if (offset < first_ || offset + count > first_ + held_.size()) move_to(offset, count);
    return held_.substr(offset - first_);
  }

  [[nodiscard]] const Source& source() const { return *source_; }

 private:
  void move_to(std::uint64_t offset, std::size_t count) {
    if (block_.use_count() != 1) block_ = std::make_shared<std::string>();
    held_ = {};
    block_->resize(std::min<std::uint64_t>(std::max(count, block_size), source_->size() - offset));
    source_->fetch(offset, *block_);
    first_ = offset;
    held_ = *block_;
  }

  const Source* source_;
  std::shared_ptr<std::string> block_;
  std::uint64_t first_ = 0;
  std::string_view held_;
};

}  // namespace kith::io
