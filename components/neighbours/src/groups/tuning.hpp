// Numbers that change how fast groups are found, never what they are. They come from the group
// benchmarks on an H100 and on a Zen 5 core.
#pragma once

#include "kith/buffer/execution/groups.hpp"

namespace kith::detail::group_tuning {

/// A home with this many slots before it in its own run tries those first.
inline constexpr Index slots_behind = 6;
/// It is left for later rounds if it reaches this many of them,
inline constexpr Index crowd = 3;
/// if it meets a longer run than this,
inline constexpr Index longest_first_run = 20;
/// or if joining two sets takes more steps than this.
inline constexpr Index first_climb = 24;

inline constexpr GroupShape home_shape{.width = 1};
/// The candidates that a GPU thread loads at a time: where runs are short, and where they are long.
inline constexpr Index run_depth = 1;
inline constexpr Index crowd_depth = 6;
/// The candidates that are tested in a step, between two looks at the sets.
inline constexpr Index step = 256;
/// The steps that a home may take in each run, in the second round; and their growth after it.
inline constexpr Offset first_steps = 64;
inline constexpr Offset steps_growth = 4;
/// Homes that still wait after a round of this many steps go to the rounds of tangles.hpp.
inline constexpr Offset most_ordinary_steps = 256;
inline constexpr double curve_cells_per_link = 128;
inline constexpr Index box_fan = 4;

}  // namespace kith::detail::group_tuning
