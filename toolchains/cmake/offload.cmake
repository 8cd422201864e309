# Turns KITH_OFFLOAD into compiler flags. The build and the installed package both use this file.

# Sets `problem` to why clang cannot assemble with the tools in KITH_CUDA_PATH, if it cannot.
function(kith_check_cuda_assembler problem)
  execute_process(COMMAND ${KITH_CUDA_PATH}/bin/ptxas --version OUTPUT_VARIABLE ptxas ERROR_QUIET)
  if(NOT ptxas MATCHES "release ([0-9]+\\.[0-9]+)")
    set(${problem} "there is no bin/ptxas under KITH_CUDA_PATH='${KITH_CUDA_PATH}'" PARENT_SCOPE)
  # With CUDA 13, LLVM 20 and older link a program whose device image the runtime then rejects.
  elseif(CMAKE_MATCH_1 VERSION_LESS 12.5
         OR (CMAKE_MATCH_1 VERSION_GREATER_EQUAL 13 AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 21))
    set(${problem} "clang ${CMAKE_CXX_COMPILER_VERSION} needs the ptxas of CUDA 12.5 to 12.9, but \
KITH_CUDA_PATH='${KITH_CUDA_PATH}' has ${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
endfunction()

# Gives the interface target the flags that a C++ file needs to launch kernels on a device, or sets
# `problem` to why it cannot. A target with the property KITH_HOST_ONLY compiles without them.
# `library_type` says whether kith is STATIC or SHARED.
function(kith_set_offload_flags target library_type problem)
  set(${problem} "" PARENT_SCOPE)
  if(KITH_OFFLOAD STREQUAL "none")
    return()
  endif()

  set(reason "")
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
    set(reason "KITH_OFFLOAD=${KITH_OFFLOAD} needs clang 19 or later")
  elseif(KITH_OFFLOAD STREQUAL "x86")
    set(flags -fopenmp-targets=x86_64-pc-linux-gnu)
    set(macro KITH_OFFLOAD_PORTABLE)
  elseif(KITH_OFFLOAD STREQUAL "nvidia")
    set(KITH_GPU_ARCH sm_90 CACHE STRING "GPU architectures to compile for")
    set(KITH_CUDA_PATH "" CACHE PATH "Folder that holds bin/ptxas and bin/nvlink of CUDA 12")
    kith_check_cuda_assembler(reason)
    set(flags --cuda-path=${KITH_CUDA_PATH} -Wno-unknown-cuda-version)
    set(macro KITH_OFFLOAD_NVIDIA)
  elseif(KITH_OFFLOAD STREQUAL "amd")
    set(KITH_GPU_ARCH gfx90a CACHE STRING "GPU architectures to compile for")
    find_path(KITH_ROCM_DEVICE_LIBS ocml.bc
              PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /opt/rocm PATH_SUFFIXES amdgcn/bitcode)
    if(NOT KITH_ROCM_DEVICE_LIBS)
      set(reason "ROCm's ocml.bc was not found; set KITH_ROCM_DEVICE_LIBS to its folder")
    endif()
    set(flags --rocm-device-lib-path=${KITH_ROCM_DEVICE_LIBS})
    set(macro KITH_OFFLOAD_AMD)
  else()
    set(reason "KITH_OFFLOAD is '${KITH_OFFLOAD}'; choose none, x86, nvidia or amd")
  endif()
  if(reason)
    set(${problem} "${reason}" PARENT_SCOPE)
    return()
  endif()

  # clang 19's OpenMP optimiser takes live code in some kernels for unreachable, on every device.
  set(compile_flags "SHELL:-mllvm -openmp-opt-disable")
  set(link_flags "")
  if(NOT KITH_OFFLOAD STREQUAL "x86")
    list(TRANSFORM KITH_GPU_ARCH PREPEND --offload-arch= OUTPUT_VARIABLE arch_flags)
    # Without -fopenmp-cuda-mode clang 19 moves some locals to the device runtime's heap, which bare
    # kernels never set up, and then silently drops the kernel's body.
    list(APPEND flags ${arch_flags} -foffload-lto -fopenmp-extensions -fopenmp-cuda-mode)
    list(APPEND compile_flags "SHELL:-Xarch_device --include=kith/buffer/execution/gpu_prelude.hpp")
    set(link_flags LINKER:--offload-opt=-openmp-opt-disable)
  endif()

  # libomptarget lies beside the compiler, outside the loader's search path.
  file(REAL_PATH ${CMAKE_CXX_COMPILER} compiler)
  cmake_path(SET llvm_lib NORMALIZE ${compiler}/../../lib)

  set(offloads $<NOT:$<BOOL:$<TARGET_PROPERTY:KITH_HOST_ONLY>>>)
  set(compiles $<AND:$<COMPILE_LANGUAGE:CXX>,${offloads}>)
  # An archive's kernels are linked into every program, even one that has none of its own.
  set(links $<AND:$<LINK_LANGUAGE:CXX>,$<OR:$<STREQUAL:${library_type},STATIC>,${offloads}>>)
  target_compile_definitions(${target} INTERFACE $<${compiles}:${macro}>)
  target_compile_options(${target} INTERFACE "$<${compiles}:-fopenmp;${flags};${compile_flags}>")
  # Device code is generated at link time, at the level that the link line names.
  target_link_options(${target} INTERFACE
    "$<${links}:-fopenmp;${flags};${link_flags};-O3;LINKER:-rpath,${llvm_lib}>")
endfunction()
