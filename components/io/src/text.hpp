// Small operations on ASCII text, none of which depends on the locale.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kith::io {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

constexpr bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

std::string lower_case(std::string_view text);

/// The non-empty runs between any of the `separators`.
std::vector<std::string_view> split_words(std::string_view text,
                                          std::string_view separators = " \t");

/// The value of a run of digits with nothing but blanks around it. Too large a value saturates, so
/// that it is refused as more than the file holds.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// Text from a file as a message shows it: in quotes, shortened, and safe for a terminal.
std::string excerpt(std::string_view text);

template <class Part>
concept MessagePart =
    std::unsigned_integral<Part> || std::convertible_to<const Part&, std::string_view>;

template <MessagePart... Parts>
std::string join(const Parts&... parts) {
  std::string message;
  const auto append = [&message]<MessagePart Part>(const Part& part) {
    if constexpr (std::unsigned_integral<Part>) {
      message += std::to_string(part);
    } else {
      message += std::string_view(part);
    }
  };
  (append(parts), ...);
  return message;
}

}  // namespace kith::io
