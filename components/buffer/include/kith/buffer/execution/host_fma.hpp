// Lets scalar host code use the CPU's fused multiply-add in a file whose flags do not allow it.
// There, each fma would be a call into the maths library.
#pragma once

#include "kith/buffer/execution/for_each.hpp"

namespace kith::detail {

#if defined(__x86_64__) && !defined(__FMA__) && !defined(KITH_GPU_PASS)
#define KITH_CLONES_FOR_FMA
template <std::invocable Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void run_with_fma(const Body& body) {
  body();
}
#endif

/// Calls `body()` on this thread. Only what is inlined into it gains: mark it KITH_INLINE_LAMBDA.
template <std::invocable Body>
KITH_INLINE void with_fused_multiply_add([[maybe_unused]] Simd level, const Body& body) {
#ifdef KITH_CLONES_FOR_FMA
  if (level != Simd::none) {
    run_with_fma(body);
    return;
  }
#endif
  body();
}

template <std::invocable Body>
KITH_INLINE void with_fused_multiply_add(const Context& context, const Body& body) {
  with_fused_multiply_add(context.simd(), body);
}

inline namespace KITH_OFFLOAD_NAMESPACE {

/// `for_each` for items that each take long, with the CPU's fused multiply-add.
template <ItemBody Body>
void for_each_fused(Context& context, Index count, const Body& body) {
  constexpr std::size_t grain = 32;
  if (!context.is_host()) return for_each(context, count, body);
  for_each_on_host(context, count, grain, [body, level = context.simd()](std::size_t i) {
    with_fused_multiply_add(level, [&]() KITH_INLINE_LAMBDA { body(static_cast<Index>(i)); });
  });
}

}  // namespace KITH_OFFLOAD_NAMESPACE
}  // namespace kith::detail
