target_sources(test-radixtree PRIVATE lists_test.cpp nearest_test.cpp point_tree_test.cpp)
