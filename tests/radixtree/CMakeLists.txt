kith_add_test(radixtree hierarchy_test.cpp)

add_subdirectory(karras)

add_subdirectory(points)

add_subdirectory(shapes)
