#pragma once

namespace kith::benchmarks {

void add_step_benchmarks();

}  // namespace kith::benchmarks
