# clang, with the CPU as an OpenMP device: exercises target regions and transfers without a GPU.
include(${CMAKE_CURRENT_LIST_DIR}/host.cmake)
set(KITH_OFFLOAD x86 CACHE STRING "Devices to compile for")
