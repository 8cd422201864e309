// One reader for each format, compiled for float and double.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kith/io/point_cloud.hpp"
#include "kith/io/point_file.hpp"
#include "source.hpp"

namespace kith::io {

template <Precision Real>
PointCloud<Real> read_table(Source source, const ReadOptions& options);

template <Precision Real>
PointCloud<Real> read_xyz(Source source, const ReadOptions& options);

template <Precision Real>
PointCloud<Real> read_npy(Source source, const ReadOptions& options);

template <Precision Real>
PointCloud<Real> read_ply(Source source, const ReadOptions& options);

RealType npy_precision(Source source);
RealType ply_precision(Source source, const ReadOptions& options);

/// Throws unless the frame that `options` asks for is among the file's `frames`.
inline void require_frame(const ReadOptions& options, std::uint64_t frames, const Place& place) {
  if (options.frame.value_or(0) >= frames) {
    place.fail("there is no frame ", options.frame.value_or(0), ": the file has ", frames,
               ", and --frame counts from 0");
  }
}

/// Says that frames were left unread, unless the caller chose one.
inline void note_other_frames(const ReadOptions& options, std::uint64_t frames, const Place& place,
                              std::vector<std::string>& notes) {
  if (frames > 1 && !options.frame) {
    notes.push_back(place.note("read the first of ", frames, " frames; --frame 0 to ", frames - 1,
                               " chooses one"));
  }
}

}  // namespace kith::io
