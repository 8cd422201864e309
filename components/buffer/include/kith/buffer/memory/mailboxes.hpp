// Memory through which the teams of one launch pass values. Each word carries the stamp of its
// launch beside four bytes of a value, so nothing is cleared between launches and nothing is
// fenced.
#pragma once

#include <array>
#include <bit>
#include <memory>

#include "kith/buffer/execution/atomics.hpp"
#include "kith/buffer/execution/context.hpp"
#include "kith/buffer/memory/pool.hpp"

namespace kith::detail {

/// Numbered boxes, all empty at first. Each receives at most one value.
template <Portable T>
struct Mailboxes {
  static constexpr std::size_t words_per_box = divide_rounding_up(sizeof(T), 4);

  std::uint64_t* words;
  std::uint32_t stamp;

  KITH_INLINE void post(std::size_t box, const T& value) const {
    std::array<std::uint32_t, words_per_box> parts{};
    __builtin_memcpy(parts.data(), &value, sizeof(T));
    for (std::size_t part = 0; part < words_per_box; ++part)
      atomic_store(words + box * words_per_box + part, std::uint64_t{stamp} << 32 | parts[part]);
  }

  /// Waits for the box's value, which a team that is already running must post.
  KITH_INLINE T await(std::size_t box) const {
    std::array<std::uint32_t, words_per_box> parts;
    for (bool missing = true; missing;) {
      missing = false;
      for (std::size_t part = 0; part < words_per_box; ++part) {
        const std::uint64_t word = atomic_load(words + box * words_per_box + part);
        parts[part] = static_cast<std::uint32_t>(word);
        missing |= word >> 32 != stamp;
      }
    }
    std::array<unsigned char, sizeof(T)> bytes;
    __builtin_memcpy(bytes.data(), parts.data(), sizeof(T));
    return std::bit_cast<T>(bytes);
  }
};

/// Owns the words of some mailboxes, and one counter.
class KITH_API MailboxMemory {
 public:
  MailboxMemory(const Context& context, std::size_t words);
  MailboxMemory(const MailboxMemory&) = delete;
  MailboxMemory& operator=(const MailboxMemory&) = delete;
  ~MailboxMemory();

  /// Empty boxes, for use in one launch.
  template <Portable T>
  Mailboxes<T> open() {
    return {counter() + counter_words, next_stamp()};
  }

  /// Zero, and must be left so.
  std::uint64_t* counter() const { return static_cast<std::uint64_t*>(block_.memory); }

 private:
  static constexpr std::size_t counter_words = 16;  // keeps the boxes aligned to a cache line

  std::uint32_t next_stamp();
  void clear();

  std::shared_ptr<Pool> pool_;
  Pool::Block block_;
};

}  // namespace kith::detail
