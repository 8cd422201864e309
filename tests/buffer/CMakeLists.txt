kith_add_test(buffer launch_test.cpp memory_test.cpp scan_test.cpp)
