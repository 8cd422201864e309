// The offload flags have clang read this before each file's GPU pass, so that a file may include
// <complex> and Eigen, in any order with kith's headers.
#pragma once

// clang 19's GPU versions of libstdc++'s complex functions do not compile as C++20. This is their
// include guard, which libc++ has for its own <complex>.
#if !__has_include(<__config>)
#define _LIBCPP_COMPLEX
#endif

// Eigen would take this pass for CUDA, and would use the host's SIMD intrinsics in kernels. Without
// those it stops aligning, which would lay out a struct differently from the host.
#ifndef EIGEN_NO_CUDA
#define EIGEN_NO_CUDA
#endif
#ifndef EIGEN_DONT_VECTORIZE
#define EIGEN_DONT_VECTORIZE
#if !defined(EIGEN_MAX_STATIC_ALIGN_BYTES) && !defined(EIGEN_DONT_ALIGN) && \
    !defined(EIGEN_DONT_ALIGN_STATICALLY)
#define EIGEN_MAX_STATIC_ALIGN_BYTES 16
#endif
#endif
