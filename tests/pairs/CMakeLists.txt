kith_add_test(pairs distance_test.cpp)
