kith_add_test(neighbours cases_test.cpp front_door_test.cpp options_test.cpp periodic_test.cpp resources_test.cpp)
add_subdirectory(groups)
add_subdirectory(sets)
add_subdirectory(steps)
