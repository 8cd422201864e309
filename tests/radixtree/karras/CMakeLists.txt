target_sources(test-radixtree PRIVATE answers_test.cpp fields_test.cpp output_test.cpp
               property_test.cpp record_test.cpp use_test.cpp)
target_compile_definitions(test-radixtree PRIVATE KITH_STORED_TREES="${CMAKE_CURRENT_SOURCE_DIR}")
