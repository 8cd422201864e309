#pragma once

#include "kith/buffer/execution/device.hpp"

namespace kith::detail {

/// Whether this build's kernels really run on `device`. OpenMP takes the number after its last
/// device to mean the host, and falls back to the host where it has no code for a device.
bool can_run_on(Device device);

}  // namespace kith::detail
