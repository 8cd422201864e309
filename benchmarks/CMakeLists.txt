find_package(benchmark REQUIRED)

add_library(kith_benchmark_harness OBJECT support/harness.cpp)
kith_own_target(kith_benchmark_harness)
set_target_properties(kith_benchmark_harness PROPERTIES KITH_HOST_ONLY ON)
target_include_directories(kith_benchmark_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kith_benchmark_harness PUBLIC kith::buffer benchmark::benchmark)

if(TARGET kith::geometry)
  target_sources(kith_benchmark_harness PRIVATE support/workload.cpp)
  target_link_libraries(kith_benchmark_harness PUBLIC kith::geometry)
endif()

find_package(nanoflann QUIET)
if(nanoflann_FOUND)
  target_sources(kith_benchmark_harness PRIVATE support/nanoflann_peer.cpp)
  target_link_libraries(kith_benchmark_harness PRIVATE nanoflann::nanoflann)
  target_compile_definitions(kith_benchmark_harness PUBLIC KITH_HAS_NANOFLANN)
endif()

# kith_add_benchmark(COMPONENT SOURCES...) makes the program bench-COMPONENT.
function(kith_add_benchmark component)
  set(target bench-${component})
  add_executable(${target} ${ARGN})
  kith_own_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/benchmarks)
  target_link_libraries(${target} PRIVATE kith::${component} benchmark::benchmark_main)
endfunction()

foreach(component IN LISTS kith_components)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${component}/CMakeLists.txt)
    add_subdirectory(${component})
  endif()
endforeach()

if(TARGET kith::neighbours AND TARGET kith::io)
  add_subdirectory(sweep)
endif()
