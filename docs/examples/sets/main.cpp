#include <kith/neighbours.hpp>
#include <vector>

int main() {
  kith::Context context;
  const std::vector<kith::Vec3<float>> floor{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
  std::vector<kith::Vec3<float>> drops{{0, 0, 2}, {0.5, 0, 2}};

  constexpr kith::Index fluid = 0;
  constexpr kith::Index wall = 1;
  kith::SetSearch<float> search({{fluid, fluid}, {fluid, wall}}, {.cutoff = 1.0});
  search.place(context, wall, floor);
  for (int step = 0; step < 3; ++step) {
    for (auto& drop : drops) drop[2] -= 0.5F;
    search.place(context, fluid, drops);
    search.update(context);
  }
  const kith::NeighbourList& near_wall = search.list(fluid, wall);  // {0}, {0, 1}

  return near_wall.entries() == 3 && search.times_indexed(wall) == 1 ? 0 : 1;
}
