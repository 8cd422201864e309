find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)

# All that launches no kernel, so that it is compiled once and any program can share it.
add_library(kith_cli_common STATIC
  src/command_line.cpp
  src/error_sources.cpp
  src/findings.cpp
  src/inputs.cpp
  src/option_values.cpp
  src/outputs.cpp
  src/program.cpp
  src/report.cpp
  src/search_cell.cpp)
kith_own_target(kith_cli_common)
set_target_properties(kith_cli_common PROPERTIES KITH_HOST_ONLY ON)
target_compile_definitions(kith_cli_common PRIVATE KITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(kith_cli_common
  PUBLIC kith::io kith::pairs
  PRIVATE CLI11::CLI11 FastFloat::fast_float nlohmann_json::nlohmann_json)

add_executable(kith-cli src/groups_command.cpp src/knn_command.cpp src/main.cpp src/pairs_command.cpp)
kith_own_target(kith-cli)
set_target_properties(kith-cli PROPERTIES OUTPUT_NAME kith)
target_link_libraries(kith-cli PRIVATE kith_cli_common kith::neighbours)
set(programs kith-cli)

if(TARGET kith::distributed)
  # Apart from the program, so that tests can run many commands in one MPI job.
  add_library(kith_cli_mpi OBJECT src/mpi/gathered_list.cpp src/mpi/over_ranks.cpp)
  kith_own_target(kith_cli_mpi)
  target_include_directories(kith_cli_mpi PUBLIC src)
  target_link_libraries(kith_cli_mpi PUBLIC kith_cli_common kith::distributed)

  add_executable(kith-mpi src/mpi/main.cpp)
  kith_own_target(kith-mpi)
  target_link_libraries(kith-mpi PRIVATE kith_cli_mpi)
  list(APPEND programs kith-mpi)
endif()
kith_install_component(cli TARGETS ${programs})
