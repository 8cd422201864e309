// The integer types and concepts that every component shares.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "kith/buffer/execution/targets.hpp"

namespace kith {

/// Numbers a point, a row or a cell.
using Index = std::uint32_t;
/// Counts or locates entries, which pass 2^32 long before points do.
using Offset = std::uint64_t;

/// Whether this is code for a GPU, for dropping branches that only the host takes.
#ifdef KITH_GPU_PASS
inline constexpr bool in_gpu_pass = true;
#else
inline constexpr bool in_gpu_pass = false;
#endif

/// A type that can travel between host and device as its bytes.
template <class T>
concept Portable = std::is_trivially_copyable_v<T>;

/// The precisions that searches work in.
template <class T>
concept Precision = std::same_as<T, float> || std::same_as<T, double>;

constexpr std::size_t divide_rounding_up(std::size_t count, std::size_t size) {
  return count / size + (count % size != 0 ? 1 : 0);
}

}  // namespace kith
