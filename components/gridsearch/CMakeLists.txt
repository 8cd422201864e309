kith_add_component(gridsearch src/binning.cpp src/grid_lists.cpp src/grid_shape.cpp)
kith_add_simd_variants(kith_gridsearch src/list_kernels_simd.cpp)
target_sources(kith_gridsearch PRIVATE src/operators/cell_grid.cpp src/operators/cell_list.cpp)
