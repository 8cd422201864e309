#pragma once

namespace kith::benchmarks {

void add_shape_benchmarks();

}  // namespace kith::benchmarks
