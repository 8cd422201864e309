kith_add_test(neighbours cases_test.cpp options_test.cpp periodic_test.cpp resources_test.cpp)
