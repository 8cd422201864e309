# Helpers that give every target of the project the same settings.

# Offload builds are shared, since an archive loses its device code when another compiler links it.
if(BUILD_SHARED_LIBS OR NOT (DEFINED BUILD_SHARED_LIBS OR KITH_OFFLOAD STREQUAL "none"))
  set(KITH_LIBRARY_TYPE SHARED)
else()
  set(KITH_LIBRARY_TYPE STATIC)
endif()

# From clang 18 and g++ 14 on, a function template's constraints are part of its linker name. These
# keep the older names, in kith and its callers, so that any compiler links any other's build.
set(KITH_MANGLING_FLAGS
  $<$<AND:$<COMPILE_LANG_AND_ID:CXX,Clang>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,18>>:-fclang-abi-compat=17>
  $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,14>>:-fabi-version=18>)

# Applies the project's warnings, sanitizers and output folders to one of its own targets.
function(kith_own_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -Wno-sign-conversion -Wno-missing-field-initializers -ffp-contract=off
                         ${KITH_MANGLING_FLAGS} $<$<BOOL:${KITH_WARNINGS_AS_ERRORS}>:-Werror>)
  if(KITH_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${KITH_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${KITH_SANITIZE})
  endif()
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    POSITION_INDEPENDENT_CODE ON
    DEFINE_SYMBOL ""
    BUILD_RPATH_USE_ORIGIN ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

# kith_add_component(NAME [SOURCES...]) makes kith::NAME, linked to the components that it uses, and
# installs it. Without sources it is header-only. Link a dependency that callers do not need, such
# as a private header-only library, as $<BUILD_INTERFACE:...>.
function(kith_add_component name)
  set(target kith_${name})
  if(ARGN)
    add_library(${target} ${KITH_LIBRARY_TYPE} ${ARGN})
    kith_own_target(${target})
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  add_library(kith::${name} ALIAS ${target})
  target_compile_features(${target} ${scope} cxx_std_20)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  list(TRANSFORM KITH_USES_${name} PREPEND kith:: OUTPUT_VARIABLE used)
  target_link_libraries(${target} ${scope} ${used})
  kith_install_component(${name} TARGETS ${target} LINKS ${KITH_USES_${name}})
endfunction()

set(KITH_SIMD_FLAGS_avx2 -mavx2 -mfma -mbmi -mbmi2 -mf16c -mlzcnt -mpopcnt)
set(KITH_SIMD_FLAGS_avx512 ${KITH_SIMD_FLAGS_avx2} -mavx512f -mavx512vl -mavx512dq -mavx512bw)

# Compiles the sources into `target` once more for each SIMD level above the baseline, for the host
# alone. The levels are linked last and in ascending order, so that where several objects define
# one inline function the linker keeps the copy that needs the least of the CPU.
function(kith_add_simd_variants target)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    return()
  endif()
  foreach(level avx2 avx512)
    set(variant ${target}_${level})
    add_library(${variant} OBJECT ${ARGN})
    kith_own_target(${variant})
    set_target_properties(${variant} PROPERTIES KITH_HOST_ONLY ON)
    target_compile_options(${variant} PRIVATE ${KITH_SIMD_FLAGS_${level}})
    target_include_directories(${variant} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${variant}>)
  endforeach()
endfunction()
