// Files that hold several sets of points, one after another.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fields.hpp"
#include "kith/io/point_cloud.hpp"
#include "line_reader.hpp"

namespace kith::io {

/// Throws unless the frame that `options` asks for is among the file's `frames`.
void require_frame(const ReadOptions& options, std::uint64_t frames, const Place& place);

/// Says that frames were left unread, unless the caller chose one.
void note_other_frames(const ReadOptions& options, std::uint64_t frames, const Place& place,
                       std::vector<std::string>& notes);

/// The number of rows that a line of text announces.
struct RowCount {
  std::uint64_t rows = 0;
  Place place;

  /// Throws if what follows the current line is too short for that many points.
  void require_room(const LineReader& lines) const;

  /// Moves to the row numbered `row` from 0, and throws if the file ends first.
  void next_row(LineReader& lines, std::uint64_t row) const {
    if (!lines.next_filled()) refuse(row);
  }

  [[noreturn]] void refuse(std::uint64_t found) const {
    place.fail("announces ", rows, " points, but ", found, " follow");
  }
};

/// Throws unless `row`, which was cut from the current line, has `width` fields.
inline void require_width(const Fields& row, std::size_t width, const LineReader& lines) {
  if (row.size() != width) {
    lines.place().fail("expected ", width, " columns, but found ", row.size(), " in ",
                       excerpt(lines.line()));
  }
}

/// A frame of text is a head, which gives a count, and that many rows.
struct FrameSyntax {
  bool (*starts_head)(std::string_view line);
  RowCount (*pass_head)(LineReader& lines);  ///< from the head's first line to its last
};

/// Stops on the first line of the frame that `options` asks for.
LineReader find_frame(const Source& source, const ReadOptions& options, FrameSyntax syntax);

/// From the last row of the frame that was read: throws unless another frame or nothing follows,
/// and notes the frames that the caller may not know of.
void look_past_frame(LineReader& lines, const ReadOptions& options, FrameSyntax syntax,
                     std::vector<std::string>& notes);

}  // namespace kith::io
