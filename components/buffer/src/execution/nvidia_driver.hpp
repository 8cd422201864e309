// The few things that OpenMP cannot ask of an NVIDIA GPU. Each does nothing, or gives nothing, in a
// build for other devices. The OpenMP runtime has loaded the driver and started the device.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace kith::detail::nvidia {

/// Makes the host spin while it waits for a kernel, which cuts a launch from 20-60 to 11 µs.
void spin_while_waiting(int device);

std::optional<std::string> name(int device);
std::optional<std::size_t> free_bytes(int device);

}  // namespace kith::detail::nvidia
