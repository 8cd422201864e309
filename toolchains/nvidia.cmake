# clang, for NVIDIA GPUs.
include(${CMAKE_CURRENT_LIST_DIR}/host.cmake)
set(KITH_OFFLOAD nvidia CACHE STRING "Devices to compile for")
set(KITH_CUDA_PATH $ENV{HOME}/.cache/kith/cuda-12 CACHE PATH
    "Folder that holds bin/ptxas and bin/nvlink of CUDA 12")
