find_package(nlohmann_json 3 REQUIRED)

kith_add_test(cli
  field_test.cpp
  groups_test.cpp
  knn_test.cpp
  pairs_test.cpp
  periodic_test.cpp
  program.cpp
  radii_test.cpp
  refusal_test.cpp)
target_compile_definitions(test-cli PRIVATE
  KITH_PROGRAM="$<TARGET_FILE:kith-cli>"
  KITH_SAMPLE="${PROJECT_SOURCE_DIR}/docs/examples/sample.xyz")
target_link_libraries(test-cli PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(test-cli kith-cli)
