// Numbers that change how fast lists are built, never what they hold. They come from the list
// benchmarks on an H100 and on a Zen 5 core.
#pragma once

#include <array>

#include "kith/buffer/execution/types.hpp"

namespace kith::detail {

/// `width` lanes of a warp search for `batch` homes together.
struct PassShape {
  Index width;
  Index batch;
};

struct StageShape {
  Index width;         // lanes that search for one row
  Index depth;         // candidates that a lane loads at a time
  Index row_capacity;  // even, so that rows one longer start in different banks of shared memory
  Index threads = 128;
};

/// Four homes and a load of candidates about fill the registers of AVX2.
inline constexpr Index host_batch = 4;
inline constexpr Index host_span = 64;
/// The fewest homes that are worth handing to a host thread.
inline constexpr Index homes_per_host_range = 256;

inline constexpr PassShape count_shape{.width = 2, .batch = 2};
/// Wide groups store longer pieces of a row at once.
inline constexpr PassShape fill_shape{.width = 32, .batch = 4};
/// For too few homes to fill a GPU with narrow groups, or to repay the launches that staging adds.
inline constexpr PassShape few_homes_shape{.width = 16, .batch = 1};
inline constexpr Index few_homes = 49152;

/// A thread runs a caller's code for `batch` homes, and loads `depth` candidates at a time.
struct VisitorShape {
  Index batch;
  Index depth;
};
inline constexpr VisitorShape lone_visitor_shape{.batch = 1, .depth = 4};
/// For a walk whose threads load from scattered places, with enough homes to fill a GPU.
inline constexpr VisitorShape paired_visitor_shape{.batch = 2, .depth = 6};
inline constexpr Index fewest_paired_visitors = 65536;
inline constexpr Index visitor_threads = 256;
/// On the host, the rows of this many homes are found before a caller's code goes through them.
inline constexpr Index gathered_homes = 32;
inline constexpr Index homes_per_host_task = 1024;

/// Where rows are uneven, narrow groups search for those up to this long,
inline constexpr Index longest_narrow_row = 1024;
inline constexpr PassShape narrow_shape{.width = 2, .batch = 1};
/// and whole warps for the rest, in about this many pieces in all.
inline constexpr Index long_row_pieces = 98304;

/// From short rows to long ones.
inline constexpr std::array stage_shapes{
    StageShape{.width = 1, .depth = 3, .row_capacity = 32},
    StageShape{.width = 2, .depth = 2, .row_capacity = 64},
    StageShape{.width = 2, .depth = 4, .row_capacity = 96},
    StageShape{.width = 4, .depth = 2, .row_capacity = 128},
};
/// Where rows are uneven, no later shape is chosen than this, however much it leaves out.
inline constexpr std::size_t longest_uneven_shape = 2;
/// The first shape is chosen that leaves out at most this share of the entries,
inline constexpr double good_share_left_out = 0.03;
/// or else the last, unless it leaves out more than this.
inline constexpr double worst_share_left_out = 0.55;
/// Rows that are counted to choose a shape and size the stage.
inline constexpr Index sampled_rows = 1024;
/// Spare entries in the stage for each row, against the error of that sample.
inline constexpr Index spare_entries_per_row = 6;

}  // namespace kith::detail
