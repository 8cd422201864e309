#include <array>
#include <iostream>
#include <kith/neighbours.hpp>
#include <vector>

int main() {
  std::vector<std::array<float, 3>> points;
  for (const float x : {0.0F, 1.0F, 2.0F, 3.0F})
    for (const float y : {0.0F, 1.0F, 2.0F}) points.push_back({x, y, 0});

  kith::Context context;  // the default device, else the host
  const auto list = kith::find_neighbours(context, points, {.cutoff = 1.0});

  const auto on_host = kith::to_host(context, list);
  std::cout << list.pairs() << " pairs; point 4 is next to";
  for (const kith::Index j : on_host.view()[4]) std::cout << ' ' << j;
  std::cout << '\n';
  return list.pairs() == 17 ? 0 : 1;
}
