# Defines kith::fortran, the module `kith`, in a project that has enabled Fortran.
if(CMAKE_Fortran_COMPILER_LOADED AND NOT TARGET kith::fortran)
  add_library(kith_fortran STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/kith.f90)
  add_library(kith::fortran ALIAS kith_fortran)
  set_target_properties(kith_fortran PROPERTIES
    Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/kith-modules
    POSITION_INDEPENDENT_CODE ON
    EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(kith_fortran PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/kith-modules)
  target_link_libraries(kith_fortran PUBLIC kith::capi)
endif()
