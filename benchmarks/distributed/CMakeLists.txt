# Google Benchmark lets each process choose its own number of runs, which collective calls forbid.
add_executable(bench-distributed halos.cpp)
kith_own_target(bench-distributed)
target_include_directories(bench-distributed PRIVATE ${PROJECT_SOURCE_DIR}/benchmarks)
target_link_libraries(bench-distributed PRIVATE kith::distributed)
