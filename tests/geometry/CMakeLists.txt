kith_add_test(geometry points_test.cpp)
