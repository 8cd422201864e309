// The arrays of a radix tree, listed once. Each function calls `visit(name, array...)` with the
// same array of every tree given.
#pragma once

namespace kith::detail {

/// Those that determine the others.
void for_each_given_array(const auto& visit, auto&... trees) {
  visit("sorted codes", trees.sorted_codes...);
  visit("order", trees.order...);
  visit("leaf starts", trees.leaf_starts...);
  visit("leaf codes", trees.leaf_codes...);
  visit("stubs", trees.stubs...);
  visit("leaf prefixes", trees.leaf_prefixes...);
}

void for_each_karras_array(const auto& visit, auto&... trees) {
  visit("splits", trees.karras.splits...);
  visit("range ends", trees.karras.range_ends...);
  visit("left flags", trees.karras.left_is_leaf...);
  visit("right flags", trees.karras.right_is_leaf...);
}

/// In the order of the stored format.
void for_each_stored_array(const auto& visit, auto&... trees) {
  for_each_given_array(visit, trees...);
  for_each_karras_array(visit, trees...);
  visit("cells", trees.cells...);
  visit("boxes", trees.boxes...);
}

void for_each_array(const auto& visit, auto&... trees) {
  for_each_stored_array(visit, trees...);
  visit("links", trees.karras.links...);
  visit("kinship", trees.karras.kinship...);
}

}  // namespace kith::detail
