target_sources(test-radixtree PRIVATE
  contracted.cpp intersect_test.cpp overlaps_test.cpp rays_test.cpp shape_tree_test.cpp)
set_source_files_properties(contracted.cpp TARGET_DIRECTORY test-radixtree PROPERTIES
  COMPILE_OPTIONS "-O2;-ffp-contract=fast" SKIP_UNITY_BUILD_INCLUSION ON)
