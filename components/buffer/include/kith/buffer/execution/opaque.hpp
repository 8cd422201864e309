// Keeps the optimiser from trading registers for arithmetic.
#pragma once

#include "kith/buffer/execution/targets.hpp"
#include "kith/buffer/execution/types.hpp"

namespace kith {

/// Returns `value`, as if it were new at each call. clang 19 moves all that depends only on a
/// thread's rank out of a loop over tiles, which can take a register for each unrolled row.
KITH_INLINE Index opaque(Index value) {
#if defined(__NVPTX__)
  asm volatile("" : "+r"(value));
#elif defined(__AMDGCN__)
  asm volatile("" : "+v"(value));
#endif
  return value;
}

/// The same for an address. Constant offsets from the result then go into the loads themselves,
/// where clang 19 would keep a base register for each.
template <class T>
KITH_INLINE T* opaque(T* address) {
#if defined(__NVPTX__)
  asm("" : "+l"(address));
#endif
  return address;
}

}  // namespace kith
