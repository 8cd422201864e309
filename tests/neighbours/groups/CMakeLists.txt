target_sources(test-neighbours PRIVATE groups_test.cpp)
