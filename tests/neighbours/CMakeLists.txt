kith_add_test(neighbours cases_test.cpp resources_test.cpp)
