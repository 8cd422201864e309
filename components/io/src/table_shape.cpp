#include "table_shape.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "line_reader.hpp"
#include "number_reader.hpp"
#include "table_header.hpp"

namespace kith::io {
namespace {

/// In order of preference, for rows that several explain equally well.
constexpr std::array<char, 5> delimiters{';', '\t', ',', '|', blanks};
constexpr std::size_t sampled_rows = 64;
constexpr std::size_t most_titles = 1000;

/// A number with thousands separators is refused later, and by that name only if it counts here.
bool looks_numeric(std::string_view field) { return is_number(field) || is_grouped_number(field); }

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
      ++(looks_numeric(field) ? total.numbers : total.words);
    }
  }
  return total;
}

/// The sampled rows that have one number of fields under one delimiter.
struct Candidate {
  Tally total;
  std::size_t width = 0;
  std::set<std::size_t> numeric;
  std::size_t rows = 0;
  std::size_t bytes = 0;
  std::size_t first_number = 0;
  bool numbered = true;
  bool all_decimals = false;

  void add(std::string_view line, const Fields& fields, Tally row) {
    total.numbers += row.numbers;
    total.words += row.words;
    width = std::max(width, filled_width(fields));
    if (rows == 0 && fields[0] == "1") first_number = 1;
    numbered = numbered && parse_count(fields[0]) == first_number + rows;
    ++rows;
    bytes += line.size() + 1;
    all_decimals = std::ranges::all_of(fields, [](std::string_view field) {
      return field.find_first_of(".,") != std::string_view::npos || !is_number(field);
    });
    for (std::size_t column = 0; column < fields.size(); ++column) {
      if (looks_numeric(fields[column])) {
        numeric.insert(column);
      }
    }
  }
};

bool explains_more(Tally a, Tally b) {
  return a.numbers != b.numbers ? a.numbers > b.numbers : a.words < b.words;
}

/// Whether a field is a label with blanks in it, such as "Stone 12", which blanks would cut up.
bool has_spaced_label(const Fields& fields) {
  return std::ranges::any_of(fields, [](std::string_view field) {
    const std::size_t blank = field.find(' ');
    return blank != std::string_view::npos && field.find('#') == std::string_view::npos &&
           !is_number(field.substr(0, blank));
  });
}

/// Whether `line` is Fortran's fields with no room between them, "-100.0-100.0", and not a date.
bool runs_together(std::string_view line, const TableShape& shape) {
  line = trimmed(line);
  if (line.find_first_not_of("0123456789+-.EeDd* ") != std::string_view::npos ||
      !std::ranges::any_of(line, is_digit)) {
    return false;
  }
  const auto points = static_cast<std::size_t>(std::ranges::count(line, '.'));
  return line.starts_with('-') || points >= shape.numeric.size() ||
         (points > 0 && line.find_first_of("-*") != std::string_view::npos);
}

/// The first lines of a table, under every delimiter.
class Sample {
 public:
  /// False if `line` cannot be a row.
  bool add_row(std::string_view line) {
    bool added = false;
    for (std::size_t rank = 0; rank < delimiters.size(); ++rank) {
      const Tally row = tally(line, delimiters.at(rank), fields_);
      if (row.numbers < 2) continue;
      candidates_[{rank, fields_.size()}].add(line, fields_, row);
      added = true;
      if (delimiters.at(rank) == '\t' && has_spaced_label(fields_)) break;
    }
    return added;
  }

  void add_other_line(std::string_view line) {
    for (std::size_t rank = 0; delimiters.at(rank) != blanks; ++rank) {
      if (has_x_and_y(split_names(line, delimiters.at(rank)))) {
        split_fields(line, delimiters.at(rank), fields_);
        header_ = {rank, fields_.size()};
      }
    }
  }

  [[nodiscard]] std::optional<TableShape> best_shape() const {
    if (candidates_.empty()) return std::nullopt;
    auto best = std::ranges::min_element(candidates_, explains_more,
                                         [](const auto& entry) { return entry.second.total; });
    if (const auto headed = candidates_.find(header_);
        headed != candidates_.end() && headed->second.rows >= best->second.rows) {
      best = headed;
    }
    const auto& [key, rows] = *best;
    return TableShape{.delimiter = delimiters.at(key.first),
                      .fields = key.second,
                      .width = rows.width,
                      .numeric = {rows.numeric.begin(), rows.numeric.end()},
                      .row_bytes = rows.bytes / rows.rows,
                      .numbered = rows.numbered && rows.rows > 1,
                      .all_decimals = rows.all_decimals};
  }

 private:
  using Key =
      std::pair<std::size_t, std::size_t>;  // the delimiter's rank, and the fields in a line

  std::map<Key, Candidate> candidates_;
  Key header_;
  Fields fields_;
};

}  // namespace

std::optional<TableShape> infer_shape(const Source& source) {
  Sample sample;
  LineReader lines(source);
  std::size_t rows = 0;
  for (std::size_t others = 0;
       rows < sampled_rows && others < most_titles && lines.next_filled();) {
    const std::optional<std::string_view> comment = comment_text(lines.line());
    if (!comment && sample.add_row(lines.line())) {
      ++rows;
      continue;
    }
    if (rows == 0) sample.add_other_line(comment.value_or(lines.line()));
    others += comment ? 0 : 1;
  }
  return sample.best_shape();
}

bool holds_only_numbers(std::string_view line) {
  Fields fields;
  return std::ranges::any_of(delimiters, [&](char delimiter) {
    const Tally row = tally(line, delimiter, fields);
    return row.numbers >= 2 && row.words == 0;
  });
}

bool fits_shape(std::string_view line, const TableShape& shape) {
  Fields fields;
  split_fields(line, shape.delimiter, fields);
  return fields.size() == shape.fields &&
         std::ranges::all_of(shape.numeric,
                             [&](std::size_t column) { return is_number(fields[column]); });
}

bool resembles_row(std::string_view line, const TableShape& shape) {
  Fields fields;
  const Tally row = tally(line, shape.delimiter, fields);
  const bool mostly_numbers = row.numbers > row.words;
  const bool same_outline =
      fields.size() == shape.fields && 2 * row.numbers >= shape.numeric.size();
  const bool starts_alike =
      !fields.empty() && fields.size() <= shape.fields && is_number(fields[0]);
  const bool wordless =
      row.numbers > 0 && line.find_first_not_of("0123456789+-.,; \t") == std::string_view::npos;
  return wordless || runs_together(line, shape) || mostly_numbers || same_outline || starts_alike ||
         holds_only_numbers(line);
}

}  // namespace kith::io
