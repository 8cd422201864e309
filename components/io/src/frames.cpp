#include "frames.hpp"

namespace kith::io {
namespace {

/// Frames are counted for a note only this far beyond the first, which takes some 50 ms.
constexpr std::uint64_t most_bytes_counted = std::uint64_t{64} << 20U;

bool next_frame(LineReader& lines, FrameSyntax syntax) {
  while (lines.next_filled()) {
    if (syntax.starts_head(lines.line())) return true;
    if (!comment_text(lines.line())) {
      lines.place().fail("expected the end of the file or another frame, but found ",
                         excerpt(lines.line()), "; is the count above wrong?");
    }
  }
  return false;
}

void pass_frame(LineReader& lines, FrameSyntax syntax) {
  const RowCount count = syntax.pass_head(lines);
  count.require_room(lines);
  for (std::uint64_t row = 0; row < count.rows; ++row) count.next_row(lines, row);
}

}  // namespace

void require_frame(const ReadOptions& options, std::uint64_t frames, const Place& place) {
  if (options.frame.value_or(0) >= frames) {
    place.fail("there is no frame ", options.frame.value_or(0), ": the file has ", frames,
               ", and --frame counts from 0");
  }
}

void note_other_frames(const ReadOptions& options, std::uint64_t frames, const Place& place,
                       std::vector<std::string>& notes) {
  if (frames > 1 && !options.frame) {
    notes.push_back(place.note("read the first of ", frames, " frames; --frame 0 to ", frames - 1,
                               " chooses one"));
  }
}

void RowCount::require_room(const LineReader& lines) const {
  constexpr std::uint64_t shortest_row = 4;  // two digits, a delimiter and a line ending
  if (rows > (lines.bytes_left() + 1) / shortest_row) {
    place.fail("announces ", rows, " points, more than the ", lines.bytes_left(),
               " bytes that are left can hold");
  }
}

LineReader find_frame(const Source& source, const ReadOptions& options, FrameSyntax syntax) {
  LineReader lines(source);
  std::uint64_t passed = 0;
  for (; next_frame(lines, syntax); ++passed) {
    if (passed == options.frame.value_or(0)) return lines;
    pass_frame(lines, syntax);
  }
  require_frame(options, passed, source.place());
  return lines;
}

void look_past_frame(LineReader& lines, const ReadOptions& options, FrameSyntax syntax,
                     std::vector<std::string>& notes) {
  if (!next_frame(lines, syntax) || options.frame) return;
  const Place file{.file = lines.place().file};
  const std::uint64_t limit = lines.offset() + most_bytes_counted;
  std::uint64_t frames = 1;
  try {
    do {
      if (lines.offset() > limit) {
        notes.push_back(file.note("read the first of more than ", frames,
                                  " frames; --frame chooses one, counting from 0"));
        return;
      }
      pass_frame(lines, syntax);
      ++frames;
    } while (next_frame(lines, syntax));
  } catch (const FileError& error) {
    // A simulation that is still running leaves its last frame unfinished.
    notes.push_back(join(error.what(), " (this is after the frame that was read)"));
  }
  note_other_frames(options, frames, file, notes);
}

}  // namespace kith::io
