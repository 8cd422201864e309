// Built, never run, by find_package(kith). It uses each kind of thing on which two compilers or
// standard libraries could disagree.
#include <kith/buffer.hpp>

int main() {
  kith::Context context;
  kith::Buffer<float> values(context, 1);
  kith::for_each(context, 1, [out = values.view()](int i) { out[i] = 0; });
  const float sum = kith::sum(context, values);  // a constrained template in the library
  kith::detail::check_reachable(context, {}, "a standard type in a linker name");
  return static_cast<int>(sum);
}
