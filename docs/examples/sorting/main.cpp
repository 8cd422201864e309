// Orders particles by cell, finds where each cell starts, and sorts within the cells.
#include <iostream>
#include <kith/sorting.hpp>
#include <vector>

namespace {

struct Contact {
  int body;
  float depth;
};

bool sorts_particles_by_cell() {
  kith::Context context;
  auto cells = kith::upload(context, std::vector<unsigned>{2, 0, 2, 1, 0});
  auto masses = kith::upload(context, std::vector<double>{0.5, 1.5, 2.5, 3.5, 4.5});

  kith::sort_by_key(context, cells, masses);  // cells: 0 0 1 2 2; masses: 1.5 4.5 3.5 0.5 2.5
  const auto starts = kith::lower_bounds(context, cells, std::vector<unsigned>{0, 1, 2});  // 0 2 3

  return kith::download(masses) == std::vector{1.5, 4.5, 3.5, 0.5, 2.5} &&
         kith::download(starts) == std::vector<kith::Index>{0, 2, 3};
}

bool finds_an_order(kith::Context& context) {
  const std::vector<unsigned> codes{700, 5, 90000, 5};
  const auto sorted = kith::sorted_with_order(context, codes, {.end_bit = 24});
  // sorted.keys: 5 5 700 90000; sorted.order: 1 3 0 2

  return kith::download(sorted.keys) == std::vector<unsigned>{5, 5, 700, 90000} &&
         kith::download(sorted.order) == std::vector<kith::Index>{1, 3, 0, 2};
}

bool sorts_rows(kith::Context& context) {
  const std::vector<kith::Offset> offsets{0, 3, 3, 5};
  std::vector<float> distances{0.3F, 0.1F, 0.2F, 0.9F, 0.4F};
  std::vector<int> neighbours{7, 8, 9, 1, 2};
  kith::sort_segments_by_key(context, offsets, distances, neighbours);  // neighbours: 8 9 7 2 1

  return neighbours == std::vector{8, 9, 7, 2, 1};
}

bool sorts_by_a_comparator(kith::Context& context) {
  std::vector<Contact> contacts{{4, 0.1F}, {2, 0.1F}, {4, 0.3F}};
  kith::batcher_sort_keys(context, contacts, [](const Contact& a, const Contact& b) {
    return a.body != b.body ? a.body < b.body : a.depth > b.depth;
  });

  return contacts[0].body == 2 && contacts[1].depth > contacts[2].depth;
}

}  // namespace

int main() {
  kith::Context context;
  const bool right = sorts_particles_by_cell() && finds_an_order(context) && sorts_rows(context) &&
                     sorts_by_a_comparator(context);
  std::cout << (right ? "all sorted\n" : "wrong order\n");
  return right ? 0 : 1;
}
