#include "text.hpp"

#include <charconv>
#include <limits>

namespace kith::io {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    }
  }
  return lower;
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  std::size_t first = text.find_first_not_of(separators);
  while (first != std::string_view::npos) {
    const std::size_t last = text.find_first_of(separators, first);
    words.push_back(text.substr(first, last - first));
    first = text.find_first_not_of(separators, last);
  }
  return words;
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  text = trimmed(text);
  std::uint64_t count = std::numeric_limits<std::uint64_t>::max();
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), count);
  if (text.empty() || parsed.ptr != text.data() + text.size()) {
    return std::nullopt;
  }
  return count;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 48;
  constexpr std::string_view hex_digits = "0123456789abcdef";
  std::string shown = "'";
  for (const char c : text.substr(0, longest)) {
    const std::size_t byte = static_cast<unsigned char>(c);
    if (c == '\t' || (c >= ' ' && c <= '~')) {
      shown += c;
    } else {
      shown += {'\\', 'x', hex_digits[byte / 16], hex_digits[byte % 16]};
    }
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace kith::io
