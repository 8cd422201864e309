kith_add_test(buffer atomics_test.cpp launch_test.cpp memory_test.cpp move_test.cpp reduce_test.cpp
              scan_test.cpp sharing_test.cpp)
target_link_libraries(test-buffer PRIVATE ${CMAKE_DL_LIBS})
