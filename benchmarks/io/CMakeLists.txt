kith_add_benchmark(io reading.cpp)
set_target_properties(bench-io PROPERTIES KITH_HOST_ONLY ON)
