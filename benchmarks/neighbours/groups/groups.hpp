#pragma once

namespace kith::benchmarks {

void add_group_benchmarks();

}  // namespace kith::benchmarks
