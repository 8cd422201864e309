#include "xyz_comment.hpp"

#include <algorithm>
#include <map>

#include "number_reader.hpp"

namespace kith::io {
namespace {

constexpr std::size_t none = std::string_view::npos;
constexpr std::string_view array_punctuation = " \t,[]{}";

/// The length of the quoted or bracketed token that starts `text`, or `none` if it is not closed.
std::size_t enclosed_length(std::string_view text) {
  const char opening = text.front();
  const char closing = std::string_view("\"']}")[std::string_view("\"'[{").find(opening)];
  std::size_t depth = 1;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == closing) {
      if (--depth == 0) {
        return at + 1;
      }
    } else if (text[at] == opening) {
      ++depth;
    }
  }
  return none;
}

/// Removes one key or value from the front of `text`, with the blanks after it. An opening mark
/// that is never closed stays part of a bare word, as prose may have it.
std::string_view take_token(std::string_view& text, std::string_view bare_until) {
  const std::size_t enclosed = text.find_first_of("\"'[{") == 0 ? enclosed_length(text) : none;
  const std::size_t length =
      enclosed != none ? enclosed : std::min(text.find_first_of(bare_until), text.size());
  const std::string_view token =
      enclosed != none ? text.substr(1, length - 2) : text.substr(0, length);
  text = trimmed(text.substr(length));
  return token;
}

std::map<std::string, std::string_view> known_values(std::string_view line, const Place& place) {
  std::map<std::string, std::string_view> values;
  for (line = trimmed(line); !line.empty();) {
    const std::string key = lower_case(take_token(line, " \t="));
    if (!line.starts_with('=')) {
      continue;
    }
    line = trimmed(line.substr(1));
    const std::string_view value = take_token(line, " \t");
    if (is_one_of(key, {"lattice", "pbc", "properties"}) && !values.emplace(key, value).second) {
      place.fail(excerpt(key), " is given twice");
    }
  }
  return values;
}

std::array<double, 9> parse_lattice(std::string_view value, const Place& place) {
  const std::vector<std::string_view> words = split_words(value, array_punctuation);
  if (words.size() != 9 && words.size() != 3) {
    place.fail("Lattice needs 9 numbers or 3 lengths, in quotes, but is ", excerpt(value));
  }
  std::array<double, 9> lattice{};
  const std::size_t stride = words.size() == 3 ? 4 : 1;  // lengths go on the diagonal
  NumberReader numbers;
  for (std::size_t i = 0; i < words.size(); ++i) {
    lattice.at(i * stride) = numbers.read<double>(words[i], place);
  }
  return lattice;
}

std::array<bool, 3> parse_pbc(std::string_view value, const Place& place) {
  const std::string lower = lower_case(value);
  const std::vector<std::string_view> words = split_words(lower, array_punctuation);
  const auto is_true = [](std::string_view word) { return is_one_of(word, {"t", "true", "1"}); };
  const auto is_flag = [&](std::string_view word) {
    return is_true(word) || is_one_of(word, {"f", "false", "0"});
  };
  if (words.size() != 3 || !std::ranges::all_of(words, is_flag)) {
    place.fail("pbc needs three flags, as in pbc=\"T T F\", but is ", excerpt(value));
  }
  return {is_true(words[0]), is_true(words[1]), is_true(words[2])};
}

std::vector<std::string> parse_properties(std::string_view value, std::size_t most_columns,
                                          const Place& place) {
  const std::vector<std::string_view> words = split_words(value, ":");
  if (words.empty() || words.size() % 3 != 0) {
    place.fail("Properties needs name:type:count triples, but is ", excerpt(value));
  }
  std::vector<std::string> names;
  for (std::size_t i = 0; i < words.size(); i += 3) {
    const std::uint64_t count = parse_count(words[i + 2]).value_or(0);
    if (count == 0 || !is_one_of(lower_case(words[i + 1]), {"s", "i", "r", "l"})) {
      place.fail("the property ", excerpt(words[i]), " needs a type (S, I, R or L) and a count");
    }
    if (count > most_columns - names.size()) {
      place.fail("Properties claims more columns than the ", most_columns, " in the first row");
    }
    names.insert(names.end(), count, std::string(words[i]));
  }
  return names;
}

}  // namespace

XyzComment parse_xyz_comment(std::string_view line, std::size_t most_columns, const Place& place) {
  const auto values = known_values(line, place);
  XyzComment comment;
  if (const auto found = values.find("lattice"); found != values.end()) {
    comment.lattice = parse_lattice(found->second, place);
    comment.periodic = {true, true, true};
  }
  if (const auto found = values.find("pbc"); found != values.end()) {
    comment.periodic = parse_pbc(found->second, place);
  }
  if (const auto found = values.find("properties"); found != values.end()) {
    comment.names = parse_properties(found->second, most_columns, place);
  }
  return comment;
}

}  // namespace kith::io
