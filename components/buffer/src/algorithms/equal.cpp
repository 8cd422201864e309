#include "kith/buffer/algorithms/equal.hpp"

namespace kith::detail {
namespace {

template <std::unsigned_integral Word>
bool equal_words(Context& context, View<const std::byte> a, View<const std::byte> b) {
  return none_differ(context, a.size() / sizeof(Word),
                     [x = view_as<const Word>(a).data(), y = view_as<const Word>(b).data()](
                         std::size_t i) { return Index{x[i]} ^ Index { y[i] }; });
}

}  // namespace

bool equal_bytes(Context& context, View<const std::byte> a, View<const std::byte> b) {
  const std::size_t bits =
      reinterpret_cast<std::uintptr_t>(a.data()) | reinterpret_cast<std::uintptr_t>(b.data());
  const std::size_t whole = bits % 4 == 0 ? a.size() / 4 * 4 : 0;
  const std::size_t rest = a.size() - whole;
  return equal_words<std::uint32_t>(context, a.slice(0, whole), b.slice(0, whole)) &&
         equal_words<std::uint8_t>(context, a.slice(whole, rest), b.slice(whole, rest));
}

template <Precision Real>
bool equal_reals(Context& context, View<const Real> a, View<const Real> b) {
  return equal_elements(context, a, b);
}

template bool equal_reals(Context&, View<const float>, View<const float>);
template bool equal_reals(Context&, View<const double>, View<const double>);

}  // namespace kith::detail
