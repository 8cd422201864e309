kith_add_benchmark(morton codes.cpp)
target_link_libraries(bench-morton PRIVATE kith_benchmark_harness)
