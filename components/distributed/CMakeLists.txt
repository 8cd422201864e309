kith_add_component(distributed
  src/communicator.cpp
  src/ghosts.cpp
  src/groups.cpp
  src/halo.cpp
  src/lists.cpp
  src/messages.cpp
  src/migration.cpp
  src/nearest.cpp
  src/outline.cpp
  src/partition.cpp
  src/shipment.cpp
  src/space.cpp
  src/splitters.cpp)
# The files are short, and their headers are most of what there is to compile.
set_target_properties(kith_distributed PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
# g++ takes the joined files for headers.
target_compile_options(kith_distributed PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_link_libraries(kith_distributed PUBLIC MPI::MPI_CXX PRIVATE ${CMAKE_DL_LIBS})

# The function by which an MPI says that it takes this build's device pointers.
set(gpu_query_nvidia MPIX_Query_cuda_support)
set(gpu_query_amd MPIX_Query_rocm_support)
target_compile_definitions(kith_distributed PRIVATE KITH_MPI_GPU_QUERY="${gpu_query_${KITH_OFFLOAD}}")
