find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy 1.0 REQUIRED GLOBAL)

kith_add_component(buffer
  src/algorithms/checks.cpp
  src/algorithms/copy.cpp
  src/algorithms/equal.cpp
  src/algorithms/gather.cpp
  src/algorithms/min_max.cpp
  src/algorithms/row_offsets.cpp
  src/algorithms/sums.cpp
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
target_link_libraries(kith_buffer
  PUBLIC kith_offload hwy::hwy
  PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
