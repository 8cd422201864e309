# kith_add_mpi_test(NAME RANKS COMMAND...) registers a job on this machine's shared memory.
function(kith_add_mpi_test name ranks)
  kith_mpi_launcher(launcher ${ranks})
  add_test(NAME ${name} COMMAND ${launcher} ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 660 PROCESSORS ${ranks})
endfunction()

# Sets `result` to the words that start such a job. Waiting ranks yield, since there may be more of
# them than cores. Leaks are not looked for: Open MPI has its own, in plug-ins that it has unloaded.
function(kith_mpi_launcher result ranks)
  execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE version ERROR_QUIET)
  set(flags "")
  if(version MATCHES "Open ?MPI|OpenRTE")
    set(flags --oversubscribe --allow-run-as-root --bind-to none --timeout 600
              --mca pml ob1 --mca btl self,vader --mca btl_vader_single_copy_mechanism none
              --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1)
  endif()
  set(${result} ${CMAKE_COMMAND} -E env OMP_NUM_THREADS=1 LSAN_OPTIONS=detect_leaks=0
                ${MPIEXEC_EXECUTABLE} ${flags} ${MPIEXEC_NUMPROC_FLAG} ${ranks} PARENT_SCOPE)
endfunction()

kith_add_test_program(distributed errors_test.cpp halo_test.cpp main.cpp partition_test.cpp searches_test.cpp
  trees_test.cpp)
set_target_properties(test-distributed PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
foreach(ranks 1 2 3 5)
  kith_add_mpi_test(distributed-${ranks} ${ranks} $<TARGET_FILE:test-distributed> --gtest_brief=1)
endforeach()

if(TARGET kith-mpi)
  find_package(nlohmann_json 3 REQUIRED)
  target_sources(test-distributed PRIVATE program_test.cpp)
  target_link_libraries(test-distributed PRIVATE kith_cli_mpi nlohmann_json::nlohmann_json)

  kith_mpi_launcher(launcher 3)
  add_test(NAME distributed-program COMMAND ${CMAKE_COMMAND}
    -DKITH=$<TARGET_FILE:kith-cli> "-DKITH_MPI=${launcher};$<TARGET_FILE:kith-mpi>"
    -DSAMPLE=${PROJECT_SOURCE_DIR}/docs/examples/sample.xyz
    -P ${CMAKE_CURRENT_SOURCE_DIR}/compare_programs.cmake)
endif()
