// Stepping through the rows of a text table.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cut_row.hpp"
#include "fields.hpp"
#include "line_reader.hpp"
#include "table_shape.hpp"

namespace kith::io {

/// Lines that were treated in a way that deserves one note between them.
struct NotedLines {
  std::size_t count = 0;
  Place first;
  std::string first_text;  ///< as a message shows it

  void add(std::string_view line, const Place& place);

  /// Adds "`verb` FIRST `one`", or "`verb` FIRST and N more `many`", if there are any.
  void report(std::string_view verb, std::string_view one, std::string_view many,
              std::vector<std::string>& notes) const;
};

/// The rows from `lines` on, without comments and blank rows. Throws FileError for one that does
/// not have `width` columns or is no point.
class TableRows {
 public:
  /// `commented_rows` are those that stood above the first row.
  TableRows(LineReader lines, const TableShape& shape, std::size_t width,
            NotedLines commented_rows);

  bool next();

  [[nodiscard]] const Fields& fields() const { return fields_; }
  [[nodiscard]] const Place& place() const { return lines_.place(); }

  /// Tells of lines that might have been meant as rows of their own, of blocks and of a cut row.
  void add_notes(std::vector<std::string>& notes) const;

 private:
  void join_quoted_lines();

  LineReader lines_;
  const TableShape* shape_;
  std::size_t width_;
  Fields fields_;
  std::string joined_;
  NotedLines commented_rows_;
  NotedLines joined_rows_;
  bool started_ = false;
  std::optional<Place> second_block_;
  CutRowWatch cut_row_;
};

}  // namespace kith::io
