// Tests that run once on the host and once on the first device, so that a filter can choose.
#pragma once

#include "kith/buffer.hpp"
#include "support/contexts.hpp"

namespace kith::testing {

inline bool is_gpu(const Context& context) {
  return !context.is_host() && detail::devices_are_gpus;
}

/// The parameter is whether to run on the device.
class OnHostAndDevice : public ::testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (GetParam() && contexts().back().is_host()) GTEST_SKIP() << "there is no device";
  }

  static Context new_context(std::optional<std::size_t> memory_limit = {}) {
    return Context(
        {.device = GetParam() ? Device::number(0) : Device::host(), .memory_limit = memory_limit});
  }
};

inline std::string place_name(const ::testing::TestParamInfo<bool>& info) {
  return info.param ? "device" : "host";
}

}  // namespace kith::testing
