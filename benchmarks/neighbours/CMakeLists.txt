kith_add_benchmark(neighbours lists.cpp variants.cpp)
target_link_libraries(bench-neighbours PRIVATE kith_benchmark_harness)

add_subdirectory(groups)
add_subdirectory(steps)

find_package(nanoflann QUIET)
if(nanoflann_FOUND)
  target_sources(bench-neighbours PRIVATE nanoflann_peer.cpp)
  target_link_libraries(bench-neighbours PRIVATE nanoflann::nanoflann)
  target_compile_definitions(bench-neighbours PRIVATE KITH_HAS_NANOFLANN)
endif()
