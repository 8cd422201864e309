# Every kernel that it runs is compiled into the library.
add_executable(bench-sweep cloud.cpp jobs.cpp plan.cpp)
kith_own_target(bench-sweep)
set_target_properties(bench-sweep PROPERTIES KITH_HOST_ONLY ON)
target_link_libraries(bench-sweep PRIVATE kith::neighbours kith::io kith_benchmark_harness)
