// Telling titles and the header of a text table from its rows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frames.hpp"
#include "line_reader.hpp"
#include "table_rows.hpp"
#include "table_shape.hpp"

namespace kith::io {

/// What stands above the first row of a text table.
struct TablePreamble {
  std::vector<std::string> names;  ///< one a column, or none without a header
  Place header;                    ///< the header's line, else the first row's
  bool header_is_comment = false;
  std::optional<Place> misfit_header;  ///< names x and y, but has too few names or too many
  std::optional<RowCount> count;       ///< a line that announces the number of rows
  NotedLines commented_rows;
  std::vector<std::string> notes;  ///< on lines that were passed over as titles
};

/// Reads titles, comments, a header and a count, and leaves `lines` just before the first row.
TablePreamble read_preamble(LineReader& lines, const TableShape& shape);

}  // namespace kith::io
