kith_add_test(sorting batcher_test.cpp binary_search_test.cpp onesweep_test.cpp radix_sort_test.cpp
              segmented_sort_test.cpp)
# The device sort's team code is private, and is run here on emulated teams.
target_include_directories(test-sorting PRIVATE ${PROJECT_SOURCE_DIR}/components/sorting/src)
