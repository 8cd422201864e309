kith_add_component(neighbours src/method.cpp)
target_include_directories(kith_neighbours PRIVATE src)
target_compile_options(kith_neighbours PRIVATE -fno-math-errno)

add_subdirectory(src/groups)
add_subdirectory(src/sets)
add_subdirectory(src/steps)
