#include "shapes/shapes.hpp"
#include "support/harness.hpp"

namespace kith::benchmarks {

void add_benchmarks() { add_shape_benchmarks(); }

}  // namespace kith::benchmarks
