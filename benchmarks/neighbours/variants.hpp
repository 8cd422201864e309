#pragma once

#include "support/workload.hpp"

namespace kith::benchmarks {

void add_variants(const Workload& workload);
void add_many_systems();

}  // namespace kith::benchmarks
