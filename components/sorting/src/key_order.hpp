// Maps the bits of a key to its ordinal: an unsigned number that orders as the key should.
// Sorts move the keys' own bits and compute ordinals as they go, since -0 and +0 share one ordinal,
// as do all NaNs.
#pragma once

#include <bit>
#include <limits>

#include "kith/sorting/detail/sort_job.hpp"

namespace kith::detail {

template <class T>
concept KeyWord = std::same_as<T, std::uint32_t> || std::same_as<T, std::uint64_t>;

template <KeyWord Word>
inline constexpr int word_bits = std::numeric_limits<Word>::digits;

template <KeyWord Word>
inline constexpr Word sign_bit = Word{1} << (word_bits<Word> - 1);

template <KeyWord Word>
struct IntegerOrdinal {
  Word flipped;

  KITH_INLINE constexpr Word operator()(Word key) const { return key ^ flipped; }
};

template <KeyWord Word>
struct FloatOrdinal {
  Word flipped;

  KITH_INLINE constexpr Word operator()(Word key) const {
    using Real = std::conditional_t<sizeof(Word) == 4, float, double>;
    constexpr auto infinity = std::bit_cast<Word>(std::numeric_limits<Real>::infinity());
    const Word magnitude = key & ~sign_bit<Word>;
    const Word negative = Word{0} - (key >> (word_bits<Word> - 1));
    const Word ascending = sign_bit<Word> + ((magnitude ^ negative) - negative);
    return magnitude > infinity ? ~Word{0} : ascending ^ flipped;
  }
};

/// A run of bits of an ordinal.
struct Digit {
  int shift;
  Index mask;

  static constexpr Digit of_bits(int begin, int end) {
    return {begin, (Index{1} << (end - begin)) - 1};
  }
  template <KeyWord Word>
  KITH_INLINE constexpr Index operator()(Word ordinal) const {
    return static_cast<Index>(ordinal >> shift) & mask;
  }
};

template <KeyWord Word>
class KeyOrder {
 public:
  constexpr explicit KeyOrder(const KeyFormat& format)
      : flipped_((format.descending ? ~Word{0} : 0) ^
                 (format.kind == KeyKind::signed_integer ? sign_bit<Word> : 0)),
        compared_(bits_below(format.end_bit) & ~bits_below(format.begin_bit)),
        floating_(format.kind == KeyKind::floating) {}

  /// Calls `visitor(ordinal_of)`, so that a loop inside it does not branch on the kind of key.
  template <class Visitor>
  KITH_INLINE constexpr void visit(Visitor&& visitor) const {
    if (floating_)
      visitor(FloatOrdinal<Word>{flipped_});
    else
      visitor(IntegerOrdinal<Word>{flipped_});
  }

  /// The bits of an ordinal that count.
  constexpr Word compared() const { return compared_; }

  /// The ordinal, with the bits that do not count cleared.
  KITH_INLINE constexpr Word operator()(Word key) const {
    return floating_ ? FloatOrdinal<Word>{flipped_}(key)
                     : IntegerOrdinal<Word>{flipped_}(key)&compared_;
  }

 private:
  static constexpr Word bits_below(int bit) {
    return bit == word_bits<Word> ? ~Word{0} : (Word{1} << bit) - 1;
  }

  Word flipped_;
  Word compared_;
  bool floating_;
};

/// Calls `visitor(Word{})` with the word that holds a key of this format.
template <class Visitor>
void visit_key_word(const KeyFormat& format, Visitor&& visitor) {
  if (format.bits == 32)
    visitor(std::uint32_t{});
  else
    visitor(std::uint64_t{});
}

}  // namespace kith::detail
