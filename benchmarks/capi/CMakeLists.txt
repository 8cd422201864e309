kith_add_benchmark(capi routes.cpp)
target_link_libraries(bench-capi PRIVATE kith::neighbours kith_benchmark_harness)

if(TARGET kith::fortran)
  enable_language(Fortran)
  add_library(kith_benchmark_fortran STATIC route.f90)
  set_target_properties(kith_benchmark_fortran PROPERTIES
    POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(kith_benchmark_fortran PRIVATE kith::fortran)
  target_link_libraries(bench-capi PRIVATE kith_benchmark_fortran)
  target_compile_definitions(bench-capi PRIVATE KITH_HAS_FORTRAN)
endif()
