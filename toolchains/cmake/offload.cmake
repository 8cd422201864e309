# Turns KITH_OFFLOAD into the interface target kith_offload, which carries the flags that a file
# needs to launch kernels on a device. A target with the property KITH_HOST_ONLY compiles without.
add_library(kith_offload INTERFACE)
if(KITH_OFFLOAD STREQUAL "none")
  return()
endif()

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
  message(FATAL_ERROR "KITH_OFFLOAD=${KITH_OFFLOAD} needs clang 19 or later; see docs/toolchains.md")
endif()

if(KITH_OFFLOAD STREQUAL "x86")
  set(kith_offload_flags -fopenmp-targets=x86_64-pc-linux-gnu)
  set(kith_offload_macro KITH_OFFLOAD_PORTABLE)
elseif(KITH_OFFLOAD STREQUAL "nvidia")
  set(KITH_GPU_ARCH sm_90 CACHE STRING "GPU architectures to compile for")
  set(KITH_CUDA_PATH "" CACHE PATH "Folder that holds bin/ptxas and bin/nvlink of CUDA 12")
  execute_process(COMMAND ${KITH_CUDA_PATH}/bin/ptxas --version OUTPUT_VARIABLE kith_ptxas ERROR_QUIET)
  if(NOT kith_ptxas MATCHES "release ([0-9]+\\.[0-9]+)")
    message(FATAL_ERROR "No bin/ptxas under KITH_CUDA_PATH='${KITH_CUDA_PATH}'; see docs/toolchains.md")
  endif()
  # With CUDA 13, LLVM 20 and older link a program whose device image the runtime then rejects.
  if(CMAKE_MATCH_1 VERSION_LESS 12.5
     OR (CMAKE_MATCH_1 VERSION_GREATER_EQUAL 13 AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 21))
    message(FATAL_ERROR "clang ${CMAKE_CXX_COMPILER_VERSION} needs the ptxas of CUDA 12.5 to 12.9, but "
                        "KITH_CUDA_PATH='${KITH_CUDA_PATH}' has ${CMAKE_MATCH_1}; see docs/toolchains.md")
  endif()
  set(kith_offload_flags --cuda-path=${KITH_CUDA_PATH} -Wno-unknown-cuda-version)
  set(kith_offload_macro KITH_OFFLOAD_NVIDIA)
elseif(KITH_OFFLOAD STREQUAL "amd")
  set(KITH_GPU_ARCH gfx90a CACHE STRING "GPU architectures to compile for")
  find_path(KITH_ROCM_DEVICE_LIBS ocml.bc REQUIRED
            PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /opt/rocm PATH_SUFFIXES amdgcn/bitcode)
  set(kith_offload_flags --rocm-device-lib-path=${KITH_ROCM_DEVICE_LIBS})
  set(kith_offload_macro KITH_OFFLOAD_AMD)
else()
  message(FATAL_ERROR "KITH_OFFLOAD is '${KITH_OFFLOAD}'; choose none, x86, nvidia or amd")
endif()

if(NOT KITH_OFFLOAD STREQUAL "x86")
  list(TRANSFORM KITH_GPU_ARCH PREPEND --offload-arch= OUTPUT_VARIABLE kith_arch_flags)
  # Without -fopenmp-cuda-mode clang 19 moves some locals to the device runtime's heap, which bare
  # kernels never set up, and then silently drops the kernel's body.
  list(APPEND kith_offload_flags ${kith_arch_flags} -foffload-lto -fopenmp-extensions -fopenmp-cuda-mode)
  # Its OpenMP optimiser takes live loops of some bare kernels for unreachable.
  set(kith_offload_compile_flags "SHELL:-mllvm -openmp-opt-disable")
  set(kith_offload_link_flags LINKER:--offload-opt=-openmp-opt-disable)
endif()

# libomptarget lies beside the compiler, outside the loader's search path.
file(REAL_PATH ${CMAKE_CXX_COMPILER} kith_compiler)
cmake_path(SET kith_llvm_lib NORMALIZE ${kith_compiler}/../../lib)

set(kith_offloads $<NOT:$<BOOL:$<TARGET_PROPERTY:KITH_HOST_ONLY>>>)
target_compile_definitions(kith_offload INTERFACE $<${kith_offloads}:${kith_offload_macro}>)
target_compile_options(kith_offload INTERFACE 
  "$<${kith_offloads}:-fopenmp;${kith_offload_flags};${kith_offload_compile_flags}>")
# Device code is generated at link time, at the level that the link line names.
target_link_options(kith_offload INTERFACE
  "$<${kith_offloads}:-fopenmp;${kith_offload_flags};${kith_offload_link_flags};-O3;LINKER:-rpath,${kith_llvm_lib}>")
