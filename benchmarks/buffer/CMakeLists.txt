kith_add_benchmark(buffer algorithms.cpp)
target_link_libraries(bench-buffer PRIVATE kith_benchmark_harness)

include(../support/cub_peer.cmake)
kith_add_cub_peer(buffer)
