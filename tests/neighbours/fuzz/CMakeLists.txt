kith_add_test_program(fuzz main.cpp)
target_link_libraries(test-fuzz PRIVATE kith::neighbours)
add_test(NAME fuzz COMMAND test-fuzz --seed 1 --cases 60)
