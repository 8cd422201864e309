// A list's life, and its own arrays in the caller's numbering and memory.
#include "list.hpp"

#include "renumber.hpp"

using namespace kith;
using namespace kith::capi;

namespace {

template <std::unsigned_integral T>
View<const T> renumbered_copy(kith_list& list, View<const T> numbers, Derived& copy) {
  if (!copy.is_fresh) {
    copy.bytes.reset(*list.context, numbers.size() * sizeof(T));
    renumber(*list.context, numbers, detail::view_as<T>(copy.bytes.view()).data(),
             list.first_index);
    copy.is_fresh = true;
  }
  return detail::view_as<const T>(copy.bytes.view());
}

/// A host loop that might read and write through different pointers would not be vectorised.
void add_one(Context& context, View<Index> indices) {
  Index* const index = indices.data();
  if (context.is_host())
    for_each(context, indices.size(), [index](std::size_t i) { ++index[i]; });
  else
    renumber<Index>(context, indices, index, 1);
}

View<const Index> indices_for_caller(kith_list& list, const NeighbourList& rows) {
  if (list.of_rows.stored_first_index == list.first_index) return rows.indices();
  auto* const plain = std::get_if<NeighbourList>(&list.content);
  // A Verlet list goes on reading its own.
  if (plain == nullptr) return renumbered_copy(list, rows.indices(), list.of_rows.indices);
  add_one(*list.context, plain->storage().rows.values());
  list.of_rows.stored_first_index = list.first_index;
  return rows.indices();
}

kith_arrays arrays_of(kith_list& list, bool on_host) {
  const NeighbourList& rows = list.current();
  const auto address = [&]<Portable T>(View<const T> array, Derived& mirror) -> const void* {
    if (!on_host || array.location().is_host()) return array.data();
    if (!mirror.is_fresh) {
      mirror.bytes = Buffer<std::byte>(list.context->host_pool(), array.size() * sizeof(T));
      transfer(detail::view_as<const std::byte>(array), mirror.bytes);
      mirror.is_fresh = true;
    }
    return mirror.bytes.data();
  };
  const auto column = [&](const auto& values, Derived& mirror) {
    return values ? address(values->view(), mirror) : nullptr;
  };
  const auto either = [&](const auto& precisions, Derived& mirror) {
    return list.type == KITH_FLOAT ? column(std::get<0>(precisions), mirror)
                                   : column(std::get<1>(precisions), mirror);
  };
  const View<const Offset> offsets =
      list.first_index == 0 ? rows.offsets()
                            : renumbered_copy(list, rows.offsets(), list.of_rows.offsets);
  const detail::ListColumns& columns = rows.storage().columns;
  return {rows.size(),
          static_cast<std::int64_t>(rows.entries()),
          static_cast<const std::int64_t*>(address(offsets, list.of_rows.host_offsets)),
          static_cast<const std::int32_t*>(
              address(indices_for_caller(list, rows), list.of_rows.host_indices)),
          static_cast<const std::int32_t*>(column(columns.shifts, list.of_step.host_shifts)),
          either(columns.separations, list.of_step.host_separations),
          either(columns.distances, list.of_step.host_distances),
          list.type};
}

}  // namespace

const NeighbourList& kith_list::current() {
  if (is_due) throw Failure(KITH_NOT_READY, "the list is due for a rebuild");
  if (const auto* plain = std::get_if<NeighbourList>(&content)) return *plain;
  if (auto* steps = std::get_if<VerletList<float>>(&content)) return steps->candidates(*context);
  if (auto* steps = std::get_if<VerletList<double>>(&content)) return steps->candidates(*context);
  throw Failure(KITH_NOT_READY, "no search has filled the list");
}

kith_status kith_create_list(kith_context* context, kith_list** list) {
  if (list != nullptr) *list = nullptr;
  return with_context(__func__, context, [&](Context&) {
    kith_list*& made = required(list, "list");
    made = new kith_list{context->shared, context->options.first_index};
  });
}

void kith_destroy_list(kith_list* list) { delete list; }

kith_status kith_get_arrays(kith_list* list, int memory, kith_arrays* arrays) {
  return with_list(__func__, list, [&](Context&) {
    kith_arrays& result = required(arrays, "arrays");
    if (memory != KITH_HOST && memory != KITH_DEVICE)
      refuse("memory is ", memory, "; it must be KITH_HOST or KITH_DEVICE");
    result = arrays_of(*list, memory == KITH_HOST);
  });
}
