#include "fields.hpp"

#include <algorithm>

#include "number_reader.hpp"
#include "text.hpp"

namespace kith::io {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::size_t skip_padding(std::string_view line, std::size_t at, char delimiter) {
  const char kept = delimiter == '\t' ? '\t' : '\0';
  while (at < line.size() && is_blank(line[at]) && line[at] != kept) {
    ++at;
  }
  return at;
}

std::size_t field_end(std::string_view line, std::size_t at, char delimiter) {
  if (delimiter != blanks) {
    return std::min(line.find(delimiter, at), line.size());
  }
  while (at < line.size() && (line[at] > ' ' || !is_blank(line[at]))) {
    ++at;
  }
  return at;
}

/// A doubled quote stands for itself and closes nothing.
std::size_t closing_quote(std::string_view line, std::size_t opening) {
  std::size_t at = line.find('"', opening + 1);
  while (at != none && line.substr(at).starts_with("\"\"")) {
    at = line.find('"', at + 2);
  }
  return at;
}

/// A spreadsheet's mark for a failed cell is a bad value, and must not hide its row as a comment.
bool starts_with_spreadsheet_error(std::string_view text) {
  return is_one_of(text.substr(0, text.find_first_of(" \t,;|")),
                   {"#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
}

/// `line` without a comment that follows a number, as in "1,2,3 # corner" but not "Site #3,1,2".
std::string_view without_trailing_comment(std::string_view line, char delimiter) {
  const std::size_t mark = line.find('#');
  if (mark == none || mark == 0 || line[mark - 1] != ' ') return line;
  const std::string_view kept = line.substr(0, mark);
  const std::size_t last_delimiter = kept.rfind(delimiter);
  const bool is_comment = last_delimiter != none && std::ranges::count(kept, '"') % 2 == 0 &&
                          is_number(trimmed(kept.substr(last_delimiter + 1)));
  return is_comment ? kept : line;
}

}  // namespace

bool split_fields(std::string_view line, char delimiter, Fields& fields) {
  fields.clear();
  if (delimiter != blanks) line = without_trailing_comment(line, delimiter);
  for (std::size_t at = 0; at <= line.size();) {
    at = skip_padding(line, at, delimiter);
    const char first = at < line.size() ? line[at] : '#';
    if (delimiter == blanks && first == '#' && !starts_with_spreadsheet_error(line.substr(at))) {
      break;
    }
    const std::size_t closing = first == '"' ? closing_quote(line, at) : at;
    if (closing == none) {
      return false;
    }
    const std::size_t end = field_end(line, closing, delimiter);
    std::string_view field = trimmed(line.substr(at, end - at));
    if (first == '"' && field.size() == closing - at + 1) {
      field = trimmed(field.substr(1, field.size() - 2));
    }
    fields.emplace_back(field.data(), field.size());
    at = end + 1;
  }
  return true;
}

void split_at_blanks(std::string_view line, Fields& fields) {
  fields.clear();
  std::size_t at = skip_padding(line, 0, blanks);
  while (at < line.size()) {
    const std::size_t end = field_end(line, at, blanks);
    fields.emplace_back(line.data() + at, end - at);
    at = skip_padding(line, end, blanks);
  }
}

std::size_t filled_width(std::span<const std::string_view> fields) {
  std::size_t width = fields.size();
  while (width > 0 && fields[width - 1].empty()) {
    --width;
  }
  return width;
}

std::optional<std::string_view> comment_text(std::string_view line) {
  line = trimmed(line);
  const bool marked = line.starts_with('#') || line.starts_with('%') || line.starts_with('!') ||
                      line.starts_with("//") || line.starts_with("```");
  if (!marked || starts_with_spreadsheet_error(line)) {
    return std::nullopt;
  }
  return line.substr(std::min(line.find_first_not_of("#%!/`"), line.size()));
}

}  // namespace kith::io
