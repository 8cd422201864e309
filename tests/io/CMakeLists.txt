kith_add_test(io
  mutation_test.cpp
  npy_test.cpp
  ply_test.cpp
  table_notes_test.cpp
  table_test.cpp
  writer_test.cpp
  xyz_test.cpp)
set_target_properties(test-io PROPERTIES KITH_HOST_ONLY ON)
target_sources(test-io PRIVATE export_test.cpp lammps_test.cpp output_file_test.cpp source_test.cpp)

if(KITH_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzz-io fuzz_readers.cpp)
  kith_own_target(fuzz-io)
  set_target_properties(fuzz-io PROPERTIES KITH_HOST_ONLY ON)
  target_link_libraries(fuzz-io PRIVATE kith::io -fsanitize=fuzzer)
endif()
