// Prints where the library's compiled kernels run by default, and whether this file's can too.
#include <iostream>
#include <kith/buffer.hpp>
#include <vector>

int main() {
  kith::Context context;
  auto values = kith::upload(context, std::vector{1, 2, 3});
  if (kith::sum(context, values) != 6) return 1;
  std::cout << (context.is_host() ? "host" : "device");
  try {
    kith::for_each(context, 3, [out = values.view()](int i) { out[i] *= 2; });
  } catch (const kith::DeviceError&) {
    std::cout << " without own kernels\n";
    return 0;
  }
  std::cout << '\n';
  return kith::sum(context, values) == 12 ? 0 : 1;
}
