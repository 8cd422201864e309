find_package(Eigen3 3.4 REQUIRED NO_MODULE)

kith_add_component(pairs
  src/cutoff.cpp
  src/entries.cpp
  src/gathered_rows.cpp
  src/images.cpp
  src/input_cutoffs.cpp
  src/input_rows.cpp
  src/input_space.cpp
  src/list_room.cpp
  src/neighbour_list.cpp
  src/radii.cpp
  src/row_order.cpp
  src/row_search.cpp
  src/search_input.cpp
  src/two_pass_search.cpp)
target_compile_options(kith_pairs PRIVATE -fno-math-errno)
kith_add_simd_variants(kith_pairs src/host_row_order.cpp)

# The cell algebra runs on the host, and Eigen needs care under offload flags.
add_library(kith_pairs_lattice OBJECT src/lattice.cpp)
kith_own_target(kith_pairs_lattice)
set_target_properties(kith_pairs_lattice PROPERTIES KITH_HOST_ONLY ON)
target_include_directories(kith_pairs_lattice PRIVATE include)
target_link_libraries(kith_pairs_lattice PRIVATE kith::geometry Eigen3::Eigen)
# Vectorised sums would make the order within rows depend on the build's flags.
target_compile_definitions(kith_pairs_lattice PRIVATE EIGEN_DONT_VECTORIZE)
target_sources(kith_pairs PRIVATE $<TARGET_OBJECTS:kith_pairs_lattice>)
