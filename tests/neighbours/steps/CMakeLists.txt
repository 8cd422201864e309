target_sources(test-neighbours PRIVATE histories_test.cpp verlet_test.cpp)
