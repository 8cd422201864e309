find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(kith_capi_objects OBJECT
  src/arguments.cpp
  src/context.cpp
  src/exclusions.cpp
  src/groups.cpp
  src/list.cpp
  src/padded.cpp
  src/runtime.cpp
  src/searches.cpp
  src/sorting.cpp
  src/status.cpp)
kith_own_target(kith_capi_objects)
target_include_directories(kith_capi_objects PRIVATE include)
target_compile_options(kith_capi_objects PRIVATE -fno-math-errno)
target_link_libraries(kith_capi_objects PRIVATE kith::neighbours OpenMP::OpenMP_CXX)

# The library is always shared, and holds the other components' objects: device code is lost from an
# archive that a C or Fortran compiler links. Callers link nothing else, not even kith's OpenMP
# runtime, which would otherwise take the place of their own.
set(objects $<TARGET_OBJECTS:kith_capi_objects>)
set(link_options "")
set(simd_objects "")
foreach(component buffer indexing sorting geometry morton pairs radixtree gridsearch neighbours)
  list(APPEND objects
       "$<FILTER:$<TARGET_OBJECTS:kith_${component}>,EXCLUDE,\\.dir/src/(karras|operators|sets|shapes)/>")
  get_property(borrowed TARGET kith_${component} PROPERTY SOURCES)
  list(FILTER borrowed INCLUDE REGEX "TARGET_OBJECTS")
  list(APPEND simd_objects ${borrowed})
  get_property(options TARGET kith_${component} PROPERTY LINK_OPTIONS)
  list(APPEND link_options ${options})
endforeach()

add_library(kith_capi SHARED ${objects} ${simd_objects})
add_library(kith::capi ALIAS kith_capi)
kith_own_target(kith_capi)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(kith_capi PROPERTIES LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
target_include_directories(kith_capi INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_options(kith_capi PRIVATE ${link_options} LINKER:--version-script=${exports})
target_link_libraries(kith_capi PRIVATE
  "$<BUILD_INTERFACE:kith_offload;OpenMP::OpenMP_CXX;hwy::hwy>" ${CMAKE_DL_LIBS})

# A compiled module suits one version of one compiler, so each project compiles it for itself.
if(KITH_INSTALL)
  set(fortran_folder ${CMAKE_INSTALL_DATAROOTDIR}/kith/fortran)
  cmake_path(ABSOLUTE_PATH KITH_PACKAGE_DIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE package)
  file(RELATIVE_PATH package_to_fortran ${package} ${CMAKE_INSTALL_FULL_DATAROOTDIR}/kith/fortran)
  install(DIRECTORY fortran/ DESTINATION ${fortran_folder})
endif()
kith_install_component(capi TARGETS kith_capi)

if(KITH_BUILD_TESTS OR KITH_BUILD_BENCHMARKS)
  if(NOT CMAKE_Fortran_COMPILER)
    unset(CMAKE_Fortran_COMPILER CACHE) # one may have been installed since
  endif()
  include(CheckLanguage)
  check_language(Fortran)
  if(CMAKE_Fortran_COMPILER)
    enable_language(Fortran)
  else()
    message(NOTICE "kith: there is no Fortran compiler, so the Fortran module is not built or tested")
  endif()
endif()
include(fortran/target.cmake)
