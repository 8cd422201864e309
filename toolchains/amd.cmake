# clang, for AMD GPUs.
include(${CMAKE_CURRENT_LIST_DIR}/host.cmake)
set(KITH_OFFLOAD amd CACHE STRING "Devices to compile for")
