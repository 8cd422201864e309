find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)

set(KITH_FIELD_DATA ${PROJECT_SOURCE_DIR}/../shared/field/data CACHE PATH
    "Real point files with known answers; their tests are skipped if it is absent")

# kith_add_test_program(COMPONENT SOURCES...) makes the program test-COMPONENT.
function(kith_add_test_program component)
  set(target test-${component})
  add_executable(${target} ${ARGN})
  kith_own_target(${target})
  # Joined files read GoogleTest once.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  # Fully optimising test code would take most of a build's time.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  # A GPU pass reports no exception support, and GoogleTest would then hide its matchers for them.
  target_compile_definitions(${target} PRIVATE KITH_FIELD_DATA="${KITH_FIELD_DATA}" GTEST_HAS_EXCEPTIONS=1)
  target_link_libraries(${target} PRIVATE GTest::gtest_main GTest::gmock rapidcheck Threads::Threads)
  if(TARGET kith::${component})
    target_link_libraries(${target} PRIVATE kith::${component})
  endif()
endfunction()

# The same, and registers it.
function(kith_add_test component)
  kith_add_test_program(${component} ${ARGN})
  add_test(NAME ${component} COMMAND test-${component})
endfunction()

foreach(component IN LISTS kith_components)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${component}/CMakeLists.txt)
    add_subdirectory(${component})
  endif()
endforeach()
add_subdirectory(docs)
