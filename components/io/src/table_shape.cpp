#include "table_shape.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "line_reader.hpp"
#include "number_reader.hpp"

namespace kith::io {
namespace {

/// In order of preference, for rows that several explain equally well.
constexpr std::array<char, 5> delimiters{';', '\t', ',', '|', blanks};
constexpr std::size_t sampled_rows = 64;

struct Tally {
  std::size_t numbers = 0;
  std::size_t words = 0;
};

/// Splits `line` into `fields` and counts them by kind. Empty ones are of neither.
Tally tally(std::string_view line, char delimiter, Fields& fields) {
  split_fields(line, delimiter, fields);
  Tally total;
  for (const std::string_view field : fields) {
    if (!field.empty()) {
      ++(is_number(field) ? total.numbers : total.words);
    }
  }
  return total;
}

/// The sampled rows that have one number of fields under one delimiter.
struct Candidate {
  Tally total;
  std::size_t width = 0;
  std::set<std::size_t> numeric;
  std::string_view last_sample;

  void add(std::string_view line, const Fields& fields, Tally row) {
    total.numbers += row.numbers;
    total.words += row.words;
    width = std::max(width, filled_width(fields));
    last_sample = line;
    for (std::size_t column = 0; column < fields.size(); ++column) {
      if (is_number(fields[column])) {
        numeric.insert(column);
      }
    }
  }
};

bool explains_more(Tally a, Tally b) {
  return a.numbers != b.numbers ? a.numbers > b.numbers : a.words < b.words;
}

}  // namespace

std::optional<TableShape> infer_shape(Source source) {
  std::map<std::pair<std::size_t, std::size_t>, Candidate> candidates;  // by delimiter and fields
  Fields fields;
  LineReader lines(source);
  for (std::size_t rows = 0; rows < sampled_rows && lines.next_filled();) {
    if (comment_text(lines.line())) {
      continue;
    }
    bool sampled = false;
    for (std::size_t rank = 0; rank < delimiters.size(); ++rank) {
      if (const Tally row = tally(lines.line(), delimiters.at(rank), fields); row.numbers >= 2) {
        candidates[{rank, fields.size()}].add(lines.line(), fields, row);
        sampled = true;
      }
    }
    rows += sampled ? 1 : 0;
  }
  if (candidates.empty()) {
    return std::nullopt;
  }
  const auto& [key, best] = *std::ranges::min_element(
      candidates, explains_more, [](const auto& entry) { return entry.second.total; });
  return TableShape{.delimiter = delimiters.at(key.first),
                    .fields = key.second,
                    .width = best.width,
                    .numeric = {best.numeric.begin(), best.numeric.end()},
                    .last_sample = best.last_sample};
}

bool holds_only_numbers(std::string_view line) {
  Fields fields;
  return std::ranges::any_of(delimiters, [&](char delimiter) {
    const Tally row = tally(line, delimiter, fields);
    return row.numbers >= 2 && row.words == 0;
  });
}

bool resembles_row(std::string_view line, const TableShape& shape) {
  Fields fields;
  const Tally row = tally(line, shape.delimiter, fields);
  const bool mostly_numbers = row.numbers > row.words;
  const bool same_outline =
      fields.size() == shape.fields && 2 * row.numbers >= shape.numeric.size();
  const bool starts_alike =
      !fields.empty() && fields.size() <= shape.fields && is_number(fields[0]);
  return mostly_numbers || same_outline || starts_alike || holds_only_numbers(line);
}

}  // namespace kith::io
