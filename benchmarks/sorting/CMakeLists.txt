kith_add_benchmark(sorting sorts.cpp)
target_link_libraries(bench-sorting PRIVATE kith_benchmark_harness)

if(TARGET hwy::hwy_contrib)
  target_link_libraries(bench-sorting PRIVATE hwy::hwy_contrib)
  target_compile_definitions(bench-sorting PRIVATE KITH_HAS_VQSORT)
endif()

include(../support/cub_peer.cmake)
kith_add_cub_peer(sorting)
