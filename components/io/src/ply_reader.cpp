// Every element is walked, not only the vertices: a wrong vertex count shows only in what follows.

#include <algorithm>
#include <utility>

#include "columns.hpp"
#include "fields.hpp"
#include "frames.hpp"
#include "ply_header.hpp"
#include "readers.hpp"
#include "window.hpp"

namespace kith::io {
namespace {

Columns choose_columns(const PlyElement& vertices, const ReadOptions& options) {
  std::vector<std::string> names;
  names.reserve(vertices.properties.size());
  for (const PlyProperty& property : vertices.properties) {
    names.emplace_back(property.name);
  }
  const Place& place = vertices.place;
  std::vector<std::size_t> chosen = options.columns.empty()
                                        ? named_axes(names, place)
                                        : requested_columns(options, names, names.size(), place);
  if (chosen.empty()) {
    place.fail("the vertices have no properties x and y; choose the coordinates with --columns");
  }
  Columns columns = with_radius(std::move(chosen), options, names, place);
  for (std::size_t column = 0; column < names.size(); ++column) {
    const bool used = columns.radius == column || std::ranges::count(columns.axes, column) > 0;
    if (used && vertices.properties[column].length_type) {
      place.fail("the property ", excerpt(names[column]), " is a list, not a number");
    }
  }
  return columns;
}

/// Reduces the words of one line to one a property; a list leaves its length.
void keep_one_word_a_property(const PlyElement& element, Fields& words, const LineReader& lines) {
  std::size_t at = 0;
  std::size_t kept = 0;
  for (; kept < element.properties.size() && at < words.size(); ++kept) {
    words[kept] = words[at++];
    if (element.properties[kept].length_type) {
      at += std::min<std::uint64_t>(parse_count(words[kept]).value_or(words.size()), words.size());
    }
  }
  if (kept != element.properties.size() || at != words.size()) {
    lines.place().fail(excerpt(lines.line()), " does not match the properties of ",
                       excerpt(element.name), " in the header");
  }
}

template <Precision Real>
void read_text_body(LineReader& lines, const PlyHeader& header, const Columns& columns,
                    PointCloud<Real>& points) {
  NumberReader numbers;
  Fields words;
  for (const PlyElement& element : header.elements) {
    for (std::uint64_t i = 0; i < element.count; ++i) {
      if (!lines.next_filled()) {
        element.place.fail("the header claims ", element.count, " of ", excerpt(element.name),
                           ", but the file ends after ", i);
      }
      split_at_blanks(lines.line(), words);
      keep_one_word_a_property(element, words, lines);
      if (&element == &header.vertices()) {
        append_point(points, words, columns, numbers, lines.place());
      }
    }
  }
  if (lines.next_filled()) {
    lines.place().fail("the file goes on after all that its header declares");
  }
}

/// Steps through the records of a binary body.
class RecordReader {
 public:
  RecordReader(const Source& source, std::uint64_t offset, std::endian order)
      : window_(source), offset_(offset), order_(order) {}

  /// Passes one record, and notes where each of its properties starts.
  void next(const PlyElement& element) {
    starts_.clear();
    for (const PlyProperty& property : element.properties) {
      starts_.push_back(offset_);
      double items = 1;  // exact, since no length is wider than 32 bits
      if (const std::optional<ScalarType>& type = property.length_type) {
        pass(static_cast<double>(type->size), element);
        items = decode_scalar<double>(window_.from(starts_.back(), type->size), *type, order_);
      }
      pass(items * static_cast<double>(property.type.size), element);
    }
  }

  /// The bytes from the start of a property of the last record.
  std::string_view value(std::size_t column, ScalarType type) {
    return window_.from(starts_[column], type.size);
  }

  void require_end() {
    const Source& source = window_.source();
    if (!is_one_of(window_.from(offset_, 3), {"", "\n", "\r\n"})) {
      source.place().fail(source.size() - offset_, " bytes follow all that the header declares");
    }
  }

 private:
  void pass(double bytes, const PlyElement& element) {
    if (bytes < 0 || bytes > static_cast<double>(window_.source().size() - offset_)) {
      element.place.fail("the header claims ", element.count, " of ", excerpt(element.name),
                         ", but the data ends early or has a list of a wrong length");
    }
    offset_ += static_cast<std::uint64_t>(bytes);
  }

  Window window_;
  std::uint64_t offset_;
  std::endian order_;
  std::vector<std::uint64_t> starts_;
};

template <Precision Real>
void read_binary_body(RecordReader records, const PlyHeader& header, const Columns& columns,
                      PointCloud<Real>& points) {
  const Place place{.file = header.vertices().place.file};
  for (const PlyElement& element : header.elements) {
    for (std::size_t i = 0; i < element.count; ++i) {
      records.next(element);
      if (&element != &header.vertices()) {
        continue;
      }
      const auto value = [&](std::size_t column) {
        const ScalarType type = element.properties[column].type;
        return decode_finite<Real>(records.value(column, type), type, *header.order, i, place);
      };
      for (const std::size_t column : columns.axes) {
        points.coordinates.push_back(value(column));
      }
      if (columns.radius) {
        points.radii.push_back(columns.radius_from(value(*columns.radius)));
      }
    }
  }
  records.require_end();
}

}  // namespace

RealType ply_precision(const Source& source, const ReadOptions& options) {
  LineReader lines(source);
  const PlyHeader header = parse_ply_header(lines);
  const bool all_floats =
      std::ranges::all_of(choose_columns(header.vertices(), options).axes, [&](std::size_t column) {
        return header.vertices().properties[column].type == float32_type;
      });
  return header.order && all_floats ? RealType::float32 : RealType::float64;
}

template <Precision Real>
PointCloud<Real> read_ply(const Source& source, const ReadOptions& options) {
  require_frame(options, 1, source.place());
  LineReader lines(source);
  const PlyHeader header = parse_ply_header(lines);
  const Columns columns = choose_columns(header.vertices(), options);
  PointCloud<Real> points =
      reserve_points<Real>(columns, header.vertices().count, header.vertices().place);
  if (header.order) {
    read_binary_body(RecordReader(source, lines.offset(), *header.order), header, columns, points);
  } else {
    read_text_body(lines, header, columns, points);
  }
  return points;
}

template PointCloud<float> read_ply(const Source&, const ReadOptions&);
template PointCloud<double> read_ply(const Source&, const ReadOptions&);

}  // namespace kith::io
