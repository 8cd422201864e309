kith_add_benchmark(indexing overhead.cpp)
