kith_add_test(gridsearch large_test.cpp property_test.cpp shape_test.cpp warp_test.cpp)
target_sources(test-gridsearch PRIVATE operator_answers_test.cpp operator_input_test.cpp
               operator_property_test.cpp operator_use_test.cpp)
