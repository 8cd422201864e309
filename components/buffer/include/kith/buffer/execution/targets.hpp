// What the including file is being compiled for.
#pragma once

/// Marks what a compiled component offers to others.
#define KITH_API __attribute__((visibility("default")))
/// For functions that hold a kernel's state in registers, which a call would force into memory.
#define KITH_INLINE __attribute__((always_inline)) inline
#define KITH_INLINE_LAMBDA __attribute__((always_inline))
/// KITH_UNROLL unrolls a loop of constant length, so that the arrays it indexes stay in registers.
/// KITH_NO_UNROLL keeps a short loop whole: threads whose trip counts differ would take turns in
/// its unrolled parts.
#ifdef __clang__
#define KITH_UNROLL _Pragma("unroll")
#define KITH_NO_UNROLL _Pragma("nounroll")
#else
#define KITH_UNROLL _Pragma("GCC unroll 64")
#define KITH_NO_UNROLL
#endif

// Templates that launch kernels live in an inline namespace named for the offload target, so the
// linker never swaps a file's copy for one compiled with other flags.
#if defined(KITH_OFFLOAD_NVIDIA)
#define KITH_OFFLOAD_NAMESPACE for_nvidia
#define KITH_OFFLOAD_GPU
#elif defined(KITH_OFFLOAD_AMD)
#define KITH_OFFLOAD_NAMESPACE for_amd
#define KITH_OFFLOAD_GPU
#elif defined(KITH_OFFLOAD_PORTABLE)
#define KITH_OFFLOAD_NAMESPACE for_any_device
#else
#define KITH_OFFLOAD_NAMESPACE for_host
#endif

#if defined(KITH_OFFLOAD_GPU) || defined(KITH_OFFLOAD_PORTABLE)
#define KITH_OFFLOAD
#endif

// An offload compiler reads each file once for the host and once for each device.
#if defined(__NVPTX__) || defined(__AMDGCN__)
#define KITH_GPU_PASS
#endif

// Host lanes live in an inline namespace named for the SIMD level. A GPU pass does not see the
// host's flags, so no type that names a device kernel may be declared in that namespace.
// Levels without a fused multiply-add use one lane.
#if defined(KITH_GPU_PASS)
#define KITH_SIMD_LEVEL none
#elif defined(__AVX2__) && defined(__FMA__) && defined(__BMI2__) && defined(__F16C__)
#define KITH_HAS_SIMD
#if defined(__AVX512F__) && defined(__AVX512VL__) && defined(__AVX512DQ__) && defined(__AVX512BW__)
#define KITH_SIMD_LEVEL avx512
#else
#define KITH_SIMD_LEVEL avx2
#endif
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_FEATURE_SVE)
#define KITH_HAS_SIMD
#define KITH_SIMD_LEVEL neon
#else
#define KITH_SIMD_LEVEL none
#endif

#define KITH_PASTE_EXPANDED(a, b) a##b
#define KITH_PASTE(a, b) KITH_PASTE_EXPANDED(a, b)
#define KITH_SIMD_NAMESPACE KITH_PASTE(simd_, KITH_SIMD_LEVEL)
