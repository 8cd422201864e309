kith_add_test(pairs distance_test.cpp)

# The adapters are tested through whole searches.
if(NOT TARGET kith::neighbours)
  return()
endif()
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
kith_add_test(eigen eigen_points_test.cpp eigen_results_test.cpp)
target_link_libraries(test-eigen PRIVATE kith::neighbours Eigen3::Eigen)

add_test(NAME eigen-misuse COMMAND_EXPAND_LISTS
  COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only ${CMAKE_CURRENT_SOURCE_DIR}/eigen_misuse.cpp
          "-I$<JOIN:$<TARGET_PROPERTY:test-eigen,INCLUDE_DIRECTORIES>,;-I>")
set_tests_properties(eigen-misuse PROPERTIES
  PASS_REGULAR_EXPRESSION "pass kith::points_in_rows.*expression has no memory")
