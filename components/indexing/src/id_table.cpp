#include "kith/indexing/id_table.hpp"

#include "kith/buffer/algorithms/reduce.hpp"
#include "kith/buffer/execution/phases.hpp"

namespace kith {
namespace {

constexpr Index nowhere = IdMap::absent;

/// The lowest position in [0, count) that passes the test, or `nowhere`.
template <std::predicate<Index> Test>
Index first_position(Context& context, std::size_t count, Test test) {
  return transform_reduce(
      context, count, nowhere,
      [=](std::size_t i) { return test(static_cast<Index>(i)) ? static_cast<Index>(i) : nowhere; },
      [](Index a, Index b) { return a < b ? a : b; });
}

std::size_t entries_for(Context& context, View<const ObjectId> ids) {
  return transform_reduce(
      context, ids.size(), std::size_t{0}, [=](std::size_t i) { return std::size_t{ids[i]} + 1; },
      [](std::size_t a, std::size_t b) { return a < b ? b : a; });
}

/// Names the first id of the list that occurs again. Counting, unlike the race between stores that
/// revealed a duplicate, finds the same one on every run. Overwrites `table`.
[[noreturn]] void refuse_duplicate(Context& context, View<const ObjectId> ids, View<Index> table) {
  run_phases(context,
             item_phase(ids.size(), [=](std::size_t i) { atomic_store(&table[ids[i]], 0); }),
             item_phase(ids.size(), [=](std::size_t i) { atomic_add(&table[ids[i]], 1); }));
  const Index first =
      first_position(context, ids.size(), [=](Index i) { return table[ids[i]] > 1; });
  const Index second = first_position(context, ids.size(),
                                      [=](Index i) { return i > first && ids[i] == ids[first]; });
  throw std::invalid_argument(describe("kith::IdTable: 'ids' holds ",
                                       download(ids.slice(first, 1)).front(), " at both position ",
                                       first, " and position ", second));
}

}  // namespace

IdTable::IdTable(Context& context, View<const ObjectId> ids) {
  if (ids.size() > IdMap::absent)
    throw std::invalid_argument(
        describe("kith::IdTable: 'ids' has ", ids.size(), " elements, but positions are 32-bit"));
  ids_ = upload(context, ids);
  const View<const ObjectId> list = ids_.view();
  positions_ = Buffer<Index>(context, entries_for(context, list));
  const View<Index> table = positions_.view();

  const auto count = static_cast<Index>(list.size());
  run_phases(context, item_phase(table.size(), [=](std::size_t id) { table[id] = IdMap::absent; }),
             item_phase(count, [=](Index i) { atomic_store(&table[list[i]], i); }));
  // Of two positions with one id, only one can have been stored.
  if (first_position(context, count, [=](Index i) { return table[list[i]] != i; }) != nowhere)
    refuse_duplicate(context, list, table);
}

}  // namespace kith
