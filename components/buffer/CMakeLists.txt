find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy 1.0 REQUIRED GLOBAL)

# This comes first, since the package records the architectures that it settles.
add_library(kith_offload INTERFACE)
kith_set_offload_flags(kith_offload ${KITH_LIBRARY_TYPE} problem)
if(problem)
  message(FATAL_ERROR "${problem}; see docs/toolchains.md")
endif()

kith_add_component(buffer
  src/algorithms/checks.cpp
  src/algorithms/copy.cpp
  src/algorithms/equal.cpp
  src/algorithms/gather.cpp
  src/algorithms/min_max.cpp
  src/algorithms/row_offsets.cpp
  src/algorithms/sums.cpp
  src/execution/abi.cpp
  src/execution/context.cpp
  src/execution/device.cpp
  src/execution/device_memory.cpp
  src/execution/host_launch.cpp
  src/execution/host_memory.cpp
  src/execution/nvidia_driver.cpp
  src/memory/caller_memory.cpp
  src/memory/mailboxes.cpp
  src/memory/pool.cpp
  src/memory/staged.cpp)

# An installed package finds its own offload flags and OpenMP runtime, in package.cmake.in.
target_link_libraries(kith_buffer
  PUBLIC $<BUILD_INTERFACE:kith_offload> $<INSTALL_INTERFACE:kith::offload_flags> hwy::hwy
  PRIVATE $<BUILD_INTERFACE:OpenMP::OpenMP_CXX> $<INSTALL_INTERFACE:kith::openmp_runtime>
          ${CMAKE_DL_LIBS})
target_compile_options(kith_buffer INTERFACE ${KITH_MANGLING_FLAGS})
