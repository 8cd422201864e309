find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(hwy 1.0 REQUIRED GLOBAL)

kith_add_component(buffer
  src/algorithms/row_offsets.cpp
  src/execution/context.cpp
  src/execution/device.cpp
  src/execution/device_memory.cpp
  src/execution/host_launch.cpp
  src/execution/host_memory.cpp
  src/execution/nvidia_driver.cpp
  src/memory/pool.cpp)
target_link_libraries(kith_buffer
  PUBLIC kith_offload hwy::hwy
  PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
