# A program apart, since it stands in for the system's allocators.
add_library(test-refusing-system OBJECT refusing_system.cpp)
kith_own_target(test-refusing-system)

kith_add_test(stress huge_lists_test.cpp long_runs_test.cpp shortage_test.cpp)
target_link_libraries(test-stress PRIVATE kith::neighbours test-refusing-system ${CMAKE_DL_LIBS})
