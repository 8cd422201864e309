# Programs with OpenMP of their own, from each compiler. LLVM's runtime also serves code from GCC, so
# only a GNU caller of clang's kith has a second runtime.
set(for_gnu shared)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(for_gnu separate)
endif()

function(add_c_caller name compiler expected)
  set(program ${PROJECT_BINARY_DIR}/bin/test-capi-caller-${name})
  add_custom_command(OUTPUT ${program} DEPENDS kith_capi caller.c VERBATIM
    COMMAND ${compiler} -fopenmp ${ARGN} -I${PROJECT_SOURCE_DIR}/components/capi/include ${here}/caller.c
            -L$<TARGET_FILE_DIR:kith_capi> -lkith_capi -Wl,-rpath,$ORIGIN/../lib -o ${program})
  add_custom_target(test-capi-caller-${name} ALL DEPENDS ${program})
  add_test(NAME capi-caller-${name} COMMAND ${program} ${expected})
endfunction()

find_program(KITH_CALLER_GCC gcc)
if(KITH_CALLER_GCC)
  add_c_caller(gcc ${KITH_CALLER_GCC} ${for_gnu})
endif()

find_program(KITH_CALLER_CLANG clang-19)
if(KITH_CALLER_CLANG)
  file(REAL_PATH ${KITH_CALLER_CLANG} clang)
  cmake_path(SET llvm_lib NORMALIZE ${clang}/../../lib)
  set(flags -Wl,-rpath,${llvm_lib})
  if(KITH_OFFLOAD STREQUAL "x86")
    list(APPEND flags -DOFFLOADS -fopenmp-targets=x86_64-pc-linux-gnu)
  elseif(KITH_OFFLOAD STREQUAL "nvidia")
    list(TRANSFORM KITH_GPU_ARCH PREPEND --offload-arch= OUTPUT_VARIABLE architectures)
    list(APPEND flags -DOFFLOADS -O2 ${architectures} -foffload-lto --cuda-path=${KITH_CUDA_PATH}
                      -Wno-unknown-cuda-version)
  endif()
  if(EXISTS ${llvm_lib}/libomp.so)
    add_c_caller(clang ${KITH_CALLER_CLANG} shared ${flags})
  endif()
endif()

if(TARGET kith::fortran AND CMAKE_Fortran_COMPILER_ID STREQUAL "GNU")
  add_program(test-capi-caller-gfortran caller.f90 kith::fortran)
  target_compile_options(test-capi-caller-gfortran PRIVATE -fopenmp)
  target_link_options(test-capi-caller-gfortran PRIVATE -fopenmp)
  add_test(NAME capi-caller-gfortran COMMAND test-capi-caller-gfortran ${for_gnu})
endif()
