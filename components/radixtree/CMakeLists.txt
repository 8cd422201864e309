kith_add_component(radixtree src/hierarchy/arrange.cpp src/hierarchy/crowds.cpp)
target_include_directories(kith_radixtree PRIVATE src)
target_compile_options(kith_radixtree PRIVATE -fno-math-errno)

add_subdirectory(src/karras)

add_subdirectory(src/points)

add_subdirectory(src/shapes)

kith_add_simd_variants(kith_radixtree src/points/host_packets.cpp src/points/host_passes.cpp
  src/points/host_shortlists.cpp)
