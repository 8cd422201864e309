find_package(benchmark REQUIRED)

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
