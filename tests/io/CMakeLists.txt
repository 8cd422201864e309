kith_add_test(io
  mutation_test.cpp
  npy_test.cpp
  ply_test.cpp
  table_test.cpp
  writer_test.cpp
  xyz_test.cpp)
set_target_properties(test-io PROPERTIES KITH_HOST_ONLY ON)
