#include <algorithm>

#include "kith/buffer/algorithms/copy.hpp"
#include "kith/morton/spatial_order.hpp"

namespace kith::detail {
namespace {

std::string name_of_array(std::ptrdiff_t number) {
  return "arrays[" + std::to_string(number) + "]";
}

void check_arrays(const Context& context, View<const Index> order,
                  std::initializer_list<ErasedArray> arrays) {
  for (const ErasedArray& array : arrays) {
    const std::string name = name_of_array(&array - arrays.begin());
    Argument argument(name, array.bytes);
    argument.size /= array.element_bytes;
    check_same_size("reorder", {"order", order}, argument);
    check_disjoint("reorder", {"order", order}, argument);
    check_reachable(context, array.bytes, name);
    for (const ErasedArray* earlier = arrays.begin(); earlier != &array; ++earlier)
      check_disjoint("reorder", {name_of_array(earlier - arrays.begin()), earlier->bytes},
                     argument);
  }
}

}  // namespace

void reorder_arrays(Context& context, View<const Index> order,
                    std::initializer_list<ErasedArray> arrays) {
  check_arrays(context, order, arrays);
  const auto indices = stage_input(context, order, "order");
  std::size_t largest = 0;
  std::size_t largest_away = 0;
  for (const auto& [bytes, element_bytes] : arrays) {
    largest = std::max(largest, bytes.size());
    if (bytes.location() != context.device()) largest_away = std::max(largest_away, bytes.size());
  }
  // Both are taken at the start, so that no array can fail for want of memory once one has moved.
  Buffer<std::byte> gathered(context, largest);
  Buffer<std::byte> uploaded(context, largest_away);
  for (const auto& [bytes, element_bytes] : arrays) {
    const bool is_away = bytes.location() != context.device();
    const View<std::byte> source = is_away ? uploaded.view().slice(0, bytes.size()) : bytes;
    const View<std::byte> result = gathered.view().slice(0, bytes.size());
    if (is_away) transfer(bytes, source);
    gather_bytes(context, source, indices.view(), result, element_bytes,
                 {"reorder", "order", "arrays"});
    copy(context, result, bytes);
  }
}

}  // namespace kith::detail
