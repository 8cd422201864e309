kith_add_test(capi arrays_test.cpp lists_test.cpp refusal_test.cpp steps_test.cpp)
set_tests_properties(capi PROPERTIES TIMEOUT 300)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
set(warnings -Wall -Wextra -pedantic $<$<BOOL:${KITH_WARNINGS_AS_ERRORS}>:-Werror>)

add_test(NAME capi-exports
  COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:kith_capi> -DNM=${CMAKE_NM} -DREADELF=${CMAKE_READELF}
          -DHEADER=${PROJECT_SOURCE_DIR}/components/capi/include/kith/capi.h -P ${here}/check_exports.cmake)

# A C or Fortran program, linked by its own compiler unless it needs the C++ one's sanitizer.
function(add_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    BUILD_RPATH_USE_ORIGIN ON EXPORT_COMPILE_COMMANDS OFF C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${warnings}>")
  if(KITH_SANITIZE)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
endfunction()

function(add_example folder source language library)
  add_program(example-${folder} ${examples}/${folder}/${source} ${library})
  add_test(NAME example-${folder} COMMAND example-${folder})
  if(KITH_INSTALL AND NOT KITH_SANITIZE)
    add_test(NAME capi-installed-${folder}
      COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DEXAMPLE=${examples}/${folder}
              -DLANGUAGE=${language} -DCOMPILER=${CMAKE_${language}_COMPILER}
              -DGENERATOR=${CMAKE_GENERATOR} -P ${here}/check_install.cmake)
  endif()
endfunction()

enable_language(C)
add_example(c main.c C kith::capi)

if(TARGET kith::fortran)
  enable_language(Fortran)
  add_example(fortran main.f90 Fortran kith::fortran)
  add_program(test-capi-fortran module_test.f90 kith::fortran)
  add_test(NAME capi-fortran COMMAND test-capi-fortran)
  add_test(NAME capi-fortran-stops COMMAND test-capi-fortran stop)
  set_tests_properties(capi-fortran-stops PROPERTIES
    PASS_REGULAR_EXPRESSION "kith_find_neighbours: cutoff" FAIL_REGULAR_EXPRESSION "passed")
  if(CMAKE_Fortran_COMPILER_ID STREQUAL "GNU")
    foreach(target kith_fortran example-fortran test-capi-fortran)
      target_compile_options(${target} PRIVATE -std=f2008 ${warnings})
    endforeach()
    target_compile_options(test-capi-fortran PRIVATE -O0 -fcheck=bounds,pointer)
  endif()
else()
  add_test(NAME capi-fortran COMMAND ${CMAKE_COMMAND} -P ${here}/without_fortran.cmake)
  set_tests_properties(capi-fortran PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
endif()

if(NOT KITH_SANITIZE)
  include(callers.cmake)
endif()
