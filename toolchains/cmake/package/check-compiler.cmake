# Sets `problem` if this project's compiler and flags cannot build a program against kith::buffer.
# Trying covers what no list of versions could: language support, the standard library and its ABI,
# the CPU family and the offload tools.
function(kith_check_compiler built_by problem)
  set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  if(NOT cxx_std_20 IN_LIST CMAKE_CXX_COMPILE_FEATURES)
    set(${problem} "${compiler} does not support C++20" PARENT_SCOPE)
    return()
  endif()

  get_property(offload_flags TARGET kith::offload_flags PROPERTY INTERFACE_COMPILE_OPTIONS)
  string(SHA1 setup "${CMAKE_CURRENT_FUNCTION_LIST_DIR} ${compiler} ${CMAKE_CXX_FLAGS} \
${CMAKE_EXE_LINKER_FLAGS} ${offload_flags}")
  if(setup STREQUAL "${KITH_CHECKED_SETUP}")
    return()
  endif()

  set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
  try_compile(works SOURCES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/probe.cpp NO_CACHE
              LINK_LIBRARIES kith::buffer CXX_STANDARD 20 OUTPUT_VARIABLE output)
  if(works)
    set(KITH_CHECKED_SETUP ${setup} CACHE INTERNAL "The compiler and flags that can use kith")
    return()
  endif()
  set(log ${CMAKE_BINARY_DIR}/kith-probe.log)
  file(WRITE ${log} "${output}")
  string(REGEX MATCH "(error:|undefined )[^\n]*" first_error "${output}")
  set(${problem} "${compiler}, with this project's flags, cannot build a program against this kith, \
which was built by ${built_by}. Use that compiler, or build kith with yours.\n  ${first_error}\n\
The whole output is in ${log}" PARENT_SCOPE)
endfunction()
