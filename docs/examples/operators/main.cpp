// Counts contacts in a row of beads with each kind of operator search.
#include <iostream>
#include <kith/gridsearch/operators.hpp>
#include <vector>

namespace {

struct CountContacts {
  kith::View<int> contacts;
  int count = 0;  // each thread has its own

  void begin(kith::Index) { count = 0; }
  void operate(kith::Index, kith::Index) { ++count; }
  void end(kith::Index home) const { contacts[home] = count; }
};

struct SkipBonded {
  bool filter(kith::Index home, kith::Index near, bool other_cell) const {
    const bool bonded = home / 2 == near / 2;
    return kith::standard_filter<kith::SearchKind::half>(home, near, other_cell) && !bonded;
  }
  void operate(kith::Index, kith::Index) const {}
};

struct AnyPair {
  void operate(kith::Index, kith::Index) const {}
};

}  // namespace

int main() {
  kith::Context context;
  const std::vector<kith::Vec3<float>> beads{{3, 0, 0}, {2, 0, 0}, {1, 0, 0}, {0, 0, 0}};
  const double cutoff = 1;
  const kith::CellList cells(context, kith::grid_around(context, beads, cutoff), beads);

  kith::Buffer<int> contacts(context, beads.size());
  const kith::Offset calls =
      kith::search_insiders_full(context, cells, cutoff, CountContacts{contacts.view()});

  const kith::Offset unbonded = kith::search_insiders_half(context, cells, cutoff, SkipBonded{});

  const kith::CellGrid grid({0, 0, 0}, 2, {2, 1, 1});  // origin, cell size, dimensions
  const std::vector<kith::Index> slot_map{2, 3, 0, kith::removed_id<kith::Index>};
  const std::vector<kith::Index> starts{0, 2};
  const auto supplied = kith::supply_cells(context, grid, slot_map, starts, beads);
  const kith::Offset left = kith::search_insiders_half(context, supplied, cutoff, AnyPair{});

  kith::Buffer<kith::Offset> found(context, 2);
  kith::for_each(context, found.size(),
                 [view = cells.view(), range = kith::checked_cutoff<float>(cutoff),
                  out = found.view()](kith::Offset thread) {
                   const kith::Share share{thread, out.size(), view.slots.size()};
                   AnyPair op;
                   out[thread] = kith::search_share<kith::SearchKind::full>(view, view.slots, share,
                                                                            range, op);
                 });

  std::cout << calls / 2 << " contacts, " << unbonded << " of them unbonded\n";
  const bool right = kith::download(contacts) == std::vector{1, 2, 2, 1} && calls == 6 &&
                     unbonded == 1 && left == 1 &&
                     kith::download(found) == std::vector<kith::Offset>{4, 2};
  return right ? 0 : 1;
}
