kith_add_test(gridsearch large_test.cpp property_test.cpp shape_test.cpp warp_test.cpp)
