// Copies, sizes and comparisons of trees, and the checks that their functions share.
#include "kith/radixtree/karras/detail/arrays.hpp"

#include "karras/array_lists.hpp"
#include "kith/buffer/algorithms/equal.hpp"
#include "kith/radixtree/karras/field.hpp"

namespace kith::detail {

void check_tree_is_on(const Context& context, Device location, std::string_view function) {
  if (location != context.device())
    throw std::invalid_argument(describe("kith::", function, ": the tree is on '", location.name(),
                                         "' but the context runs on '", context.device().name(),
                                         "'; RadixTree(context, tree) copies it"));
}

void check_one_per_node(std::string_view function, std::string_view name, std::size_t size,
                        std::size_t nodes) {
  if (size != nodes)
    throw std::invalid_argument(describe("kith::", function, ": '", name, "' has ", size,
                                         " entries but there are ", nodes, " nodes"));
}

void check_computed(bool exists, std::string_view part) {
  if (!exists)
    throw std::logic_error(
        describe("kith::RadixTree: the ", part, " are not computed; call compute_", part));
}

void check_field_width(std::size_t values, std::size_t width) {
  if (width == 0) throw std::invalid_argument("kith::Field: 'width' is 0; it must be at least 1");
  if (values % width != 0)
    throw std::invalid_argument(describe("kith::Field: 'values' has ", values,
                                         " elements, which is no multiple of 'width', ", width));
}

template <class Code>
RadixArrays<Code> copy_arrays(const std::shared_ptr<Pool>& pool, const RadixArrays<Code>& arrays) {
  RadixArrays<Code> copy{
      .pool = pool, .has_cells = arrays.has_cells, .has_boxes = arrays.has_boxes};
  if (!pool) return copy;  // it has been moved from
  for_each_array(
      [&](std::string_view, const auto& from, auto& to) {
        to = {pool, from.size()};
        transfer(from, to);
      },
      arrays, copy);
  return copy;
}

template <class Code>
std::size_t bytes_held(const RadixArrays<Code>& arrays) {
  std::size_t bytes = 0;
  for_each_array(
      [&](std::string_view, const auto& array) { bytes += array.size() * sizeof(*array.data()); },
      arrays);
  return bytes;
}

/// The leaves' cells determine the links and the other cells.
template <class Code>
bool same_leaf_cells(Context& context, const RadixArrays<Code>& a, const RadixArrays<Code>& b) {
  if (a.leaves() != b.leaves()) return false;
  const auto a_codes = stage_input(context, a.leaf_codes, "a");
  const auto b_codes = stage_input(context, b.leaf_codes, "b");
  const auto a_bits = stage_input(context, a.leaf_prefixes, "a");
  const auto b_bits = stage_input(context, b.leaf_prefixes, "b");
  return none_differ(context, a.leaves(),
                     [code = a_codes.data(), bits = a_bits.data(), other_code = b_codes.data(),
                      other_bits = b_bits.data()](std::size_t leaf) {
                       return bits[leaf] != other_bits[leaf] ||
                              !Prefix<Code>{code[leaf], bits[leaf]}.holds(other_code[leaf]);
                     });
}

template <class Code>
bool same_arrays(Context& context, const RadixArrays<Code>& a, const RadixArrays<Code>& b) {
  bool same = true;
  for_each_given_array(
      [&](std::string_view, const auto& x, const auto& y) { same = same && equal(context, x, y); },
      a, b);
  return same;
}

#define KITH_COMPILE_ARRAYS(Code)                                                                 \
  template RadixArrays<Code> copy_arrays(const std::shared_ptr<Pool>&, const RadixArrays<Code>&); \
  template std::size_t bytes_held(const RadixArrays<Code>&);                                      \
  template bool same_leaf_cells(Context&, const RadixArrays<Code>&, const RadixArrays<Code>&);    \
  template bool same_arrays(Context&, const RadixArrays<Code>&, const RadixArrays<Code>&)

KITH_COMPILE_ARRAYS(std::uint32_t);
KITH_COMPILE_ARRAYS(std::uint64_t);

}  // namespace kith::detail
