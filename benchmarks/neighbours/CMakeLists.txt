kith_add_benchmark(neighbours lists.cpp variants.cpp)
target_link_libraries(bench-neighbours PRIVATE kith_benchmark_harness)

add_subdirectory(groups)
add_subdirectory(steps)
