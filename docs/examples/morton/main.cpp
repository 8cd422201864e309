// Puts particles in spatial order, then looks at the codes behind it.
#include <iostream>
#include <kith/morton.hpp>
#include <vector>

int main() {
  kith::Context context;  // the default device, else the host
  std::vector<std::array<float, 3>> positions{{7, 7, 7}, {0, 0, 1}, {7, 6, 7}, {0, 0, 0}};
  std::vector<double> masses{1, 2, 3, 4};

  const auto order = kith::spatial_order(context, positions);  // 3 1 2 0
  kith::reorder(context, order, positions, masses);            // masses is 4 2 3 1

  using Codes = kith::Morton<std::uint32_t>;
  static_assert(Codes::encode({5, 9, 1}) == 0x507);
  static_assert(Codes::decode(0x507) == Codes::Cell{5, 9, 1});

  const kith::Lattice<std::uint32_t, float> lattice({.low = {0, 0, 0}, .high = {8, 8, 8}});
  const auto cell = lattice.cell_of({4, 0, 100});  // 512 0 1023
  kith::Buffer<std::uint32_t> codes(context, positions.size());
  kith::encode_points(context, lattice, positions, codes);

  const std::uint32_t last = kith::download(codes).back();
  std::cout << "the last particle has code " << last << "\n";
  const bool right = masses == std::vector<double>{4, 2, 3, 1} &&
                     cell == Codes::Cell{512, 0, 1023} && last == Codes::encode({896, 896, 896});
  return right ? 0 : 1;
}
