// Numbers that change how fast a tree is, never what its queries find. They come from the tree's
// benchmarks on an H100 and on a Zen 5 core.
#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith::detail {

/// The most points in a leaf. A power of two.
inline constexpr Index points_per_leaf = 32;
/// A wide group of lanes takes a node whole if the radius is this many times its side.
inline constexpr Index finest_nodes_per_radius = 3;
/// A narrow group gathers this many leaves before it sweeps them.
inline constexpr Index gathered_leaves = 40;
/// Where candidates' radii count, those within this factor of one another get a subtree of their
/// own, so that a few large ones do not widen every leaf's reach.
inline constexpr Index radius_class_factor = 4;

/// Up to this many items sort by 32-bit codes; more would crowd the cells of a clustered cloud.
inline constexpr Index most_items_for_short_codes = Index{1} << 21;
/// From this many on, a sample says whether fewer would crowd them too.
inline constexpr Index fewest_items_to_sample = 65536;
/// More items of one code than this are sorted again, by codes in a box of their own.
inline constexpr Index most_items_per_code = 64;

/// The leaves whose objects one team stores, and whose boxes it then fits.
inline constexpr Index leaves_per_team = 128;

}  // namespace kith::detail
