kith_add_benchmark(sorting sorts.cpp)
target_link_libraries(bench-sorting PRIVATE kith_benchmark_harness)

if(TARGET hwy::hwy_contrib)
  target_link_libraries(bench-sorting PRIVATE hwy::hwy_contrib)
  target_compile_definitions(bench-sorting PRIVATE KITH_HAS_VQSORT)
endif()

# CUB is a shared library of its own, so that nvcc never sees kith's flags nor clang CUB's headers.
if(KITH_OFFLOAD STREQUAL "nvidia")
  find_program(KITH_NVCC nvcc)
endif()
if(KITH_NVCC)
  set(peer ${PROJECT_BINARY_DIR}/lib/libcub_sort_peer.so)
  list(GET KITH_GPU_ARCH 0 arch)
  add_custom_command(OUTPUT ${peer}
    COMMAND ${KITH_NVCC} -O3 -std=c++17 -arch=${arch} -shared -Xcompiler -fPIC
            -Xlinker -soname=libcub_sort_peer.so ${CMAKE_CURRENT_SOURCE_DIR}/cub_peer.cu -o ${peer}
    DEPENDS cub_peer.cu cub_peer.hpp)
  add_custom_target(cub-sort-peer DEPENDS ${peer})
  add_dependencies(bench-sorting cub-sort-peer)
  target_link_libraries(bench-sorting PRIVATE ${peer})
  target_compile_definitions(bench-sorting PRIVATE KITH_HAS_CUB)
endif()
