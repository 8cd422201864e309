kith_add_component(gridsearch
  src/binning.cpp
  src/grid.cpp
  src/grid_passes.cpp
  src/grid_shape.cpp
  src/operators/cell_grid.cpp
  src/operators/cell_list.cpp)
kith_add_simd_variants(kith_gridsearch src/host_passes.cpp)
