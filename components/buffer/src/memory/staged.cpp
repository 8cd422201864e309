#include "kith/buffer/memory/staged.hpp"

namespace kith::detail {

void check_reachable(const Context& context, View<const std::byte> array, std::string_view name) {
  if (array.empty()) return;
  if (array.data() == nullptr)
    throw std::invalid_argument(describe("kith: '", name, "' is a null pointer but is not empty"));
  if (!array.location().is_host() && array.location() != context.device())
    throw std::invalid_argument(describe("kith: '", name, "' is on device ",
                                         array.location().name(), " but the context runs on '",
                                         context.device().name(), "'"));
}

}  // namespace kith::detail
