#include <string>
#include <vector>

#include "kith/buffer/execution/targets.hpp"

namespace kith::detail {

/// Its linker name says which standard library, in which mode, laid out the types that kith shares
/// with callers. find_package(kith) links a call to it.
// NOLINTNEXTLINE(misc-use-internal-linkage): only that call declares it
KITH_API void same_standard_library(const std::string&, const std::vector<int>&) {}

}  // namespace kith::detail
