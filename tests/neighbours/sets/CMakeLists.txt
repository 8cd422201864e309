target_sources(test-neighbours PRIVATE sets_test.cpp)
