kith_add_test(morton bulk_test.cpp lattice_test.cpp order_test.cpp)
