// Makes the system refuse a pool's requests, as if another program had just taken the memory.
#pragma once

#include <cstddef>

namespace kith::testing {

/// While it lives, this thread's requests for device memory, pinned memory and host blocks under
/// 2 MiB are refused after the first `granted`. `has_refused` says whether any was.
class RefusingSystem {
 public:
  RefusingSystem(std::size_t granted, bool& has_refused);
  RefusingSystem(const RefusingSystem&) = delete;
  RefusingSystem& operator=(const RefusingSystem&) = delete;
  ~RefusingSystem();

  bool grants_next();

 private:
  std::size_t granted_;
  std::size_t requests_ = 0;
  bool& has_refused_;
};

}  // namespace kith::testing
