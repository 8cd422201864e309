# Each docs/examples/NAME/main.cpp is a test that links only the component NAME and runs in its
# own folder. The example `first` is the README's. `operators` links gridsearch.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*/main.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  string(REGEX REPLACE "^first$" neighbours component ${name})
  string(REGEX REPLACE "^operators$" gridsearch component ${component})
  if(NOT component IN_LIST KITH_ALL_COMPONENTS)
    message(FATAL_ERROR "${folder} is not named for a component")
  endif()
  if(component IN_LIST kith_components)
    add_executable(example-${name} ${source})
    kith_own_target(example-${name})
    target_link_libraries(example-${name} PRIVATE kith::${component})
    add_test(NAME example-${name} COMMAND example-${name} WORKING_DIRECTORY ${folder})
  endif()
endforeach()

add_test(NAME docs-excerpts
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check_excerpts.cmake)
