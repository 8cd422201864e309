// The bytes of a file being read.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "kith/io/progress.hpp"
#include "place.hpp"
#include "stream.hpp"

namespace kith::io {

/// Bytes that can be fetched in any order and stay outside memory until they are. A pipe, and text
/// in UTF-16, which becomes UTF-8, are first copied to a temporary file that has no name.
class Source {
 public:
  Source(const std::filesystem::path& path, ProgressCallback progress);
  Source(std::string name, std::string bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Place place() const { return {.file = name_}; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// Fills `bytes` from `offset` on. The range must lie within size().
  void fetch(std::uint64_t offset, std::span<char> bytes) const;

  /// The first `count` bytes, or all if there are fewer.
  [[nodiscard]] std::string head(std::size_t count) const;

 private:
  void copy_pipe();
  void convert_if_utf16();

  std::string name_;
  Stream file_;  // null if the bytes are in memory_
  std::string memory_;
  std::uint64_t size_ = 0;
  ProgressCallback progress_;
};

/// Large enough to hide the cost of a system call, and small enough to stay in the cache.
constexpr std::size_t block_size = std::size_t{1} << 16U;

}  // namespace kith::io
