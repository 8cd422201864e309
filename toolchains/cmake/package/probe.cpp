// Built, never run, by find_package(kith). It uses each kind of thing on which two compilers or
// standard libraries could disagree.
#include <kith/buffer.hpp>

namespace kith::detail {
void same_standard_library(const std::string&, const std::vector<int>&);
}

int main() {
  kith::detail::same_standard_library({}, {});
  kith::Context context;
  kith::Buffer<float> values(context, 1);
  kith::for_each(context, 1, [out = values.view()](int i) { out[i] = 0; });
  return static_cast<int>(kith::sum(context, values));  // a constrained template in the library
}
