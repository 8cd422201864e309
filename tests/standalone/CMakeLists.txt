# Builds the outside project in project/ against one component at a time, and runs its example.
# What each may see is stated here again, so that a new dependency fails a test.
set(visible_to_buffer buffer)
set(visible_to_indexing buffer,indexing)
set(visible_to_sorting buffer,sorting)
set(visible_to_morton buffer,geometry,sorting,morton)

set(same_toolchain "")
foreach(setting CMAKE_CXX_COMPILER CMAKE_BUILD_TYPE KITH_OFFLOAD KITH_CUDA_PATH KITH_GPU_ARCH)
  if(DEFINED ${setting})
    string(REPLACE ";" "$<SEMICOLON>" value "${${setting}}")
    list(APPEND same_toolchain "-D${setting}=${value}")
  endif()
endforeach()

foreach(component buffer indexing sorting morton)
  if(NOT component IN_LIST kith_components)
    continue()
  endif()
  add_test(NAME standalone-${component}
    COMMAND ${CMAKE_CTEST_COMMAND}
      --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/project ${CMAKE_CURRENT_BINARY_DIR}/project
      --build-generator ${CMAKE_GENERATOR} --build-noclean
      --build-options ${same_toolchain} -DCOMPONENT=${component} -DVISIBLE=${visible_to_${component}}
      --test-command example)
  # They take turns in one folder, so that what they have in common is compiled once.
  set_tests_properties(standalone-${component} PROPERTIES LABELS standalone RESOURCE_LOCK standalone)
endforeach()
