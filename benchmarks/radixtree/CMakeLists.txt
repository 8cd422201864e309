kith_add_benchmark(radixtree points.cpp)
target_link_libraries(bench-radixtree PRIVATE kith_benchmark_harness)

add_subdirectory(shapes)
