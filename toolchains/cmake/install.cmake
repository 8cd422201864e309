# Installation, the package that find_package(kith) reads, and CPack. All of it is off unless
# KITH_INSTALL is set.
if(KITH_INSTALL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(KITH_PACKAGE_DIR ${CMAKE_INSTALL_LIBDIR}/cmake/kith)
  # Builds what is installed, and no test or benchmark.
  add_custom_target(kith-installed)
endif()

# kith_install_component(NAME TARGETS TARGET... [LINKS COMPONENT...])
# Makes NAME a component of the package, with these targets, named kith::X for kith_X or kith-X, and
# the current folder's include/. LINKS are the components that its callers link too.
#
# If the folder has a package.cmake.in, find_package(kith) runs it before it defines the targets,
# with @VARIABLES@ as they are now. It may call find_dependency(), or refuse the component by
# setting kith_NOT_FOUND_MESSAGE.
function(kith_install_component name)
  if(NOT KITH_INSTALL)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "TARGETS;LINKS")
  set_property(GLOBAL APPEND PROPERTY KITH_INSTALLED_COMPONENTS ${name})
  set_property(GLOBAL APPEND_STRING PROPERTY KITH_INSTALLED_LINKS "set(links_of_${name} \"${arg_LINKS}\")\n")

  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  foreach(target IN LISTS arg_TARGETS)
    string(REGEX REPLACE "^kith[-_]" "" exported ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${exported})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
      set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bin_to_lib})
    elseif(type STREQUAL "SHARED_LIBRARY")
      set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
      set_target_properties(${target} PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    endif()
    # LLVM's runtimes lie outside the loader's search path.
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endforeach()

  add_dependencies(kith-installed ${arg_TARGETS})
  install(TARGETS ${arg_TARGETS} EXPORT kith-${name}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT kith-${name}-targets NAMESPACE kith:: DESTINATION ${KITH_PACKAGE_DIR})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/package.cmake.in)
    configure_file(package.cmake.in kith-${name}-needs.cmake @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kith-${name}-needs.cmake DESTINATION ${KITH_PACKAGE_DIR})
  endif()
endfunction()

# Installs what ties the components together. It comes after them all.
function(kith_install_package)
  if(NOT KITH_INSTALL)
    return()
  endif()
  get_property(KITH_INSTALLED_COMPONENTS GLOBAL PROPERTY KITH_INSTALLED_COMPONENTS)
  get_property(KITH_INSTALLED_LINKS GLOBAL PROPERTY KITH_INSTALLED_LINKS)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(made ${PROJECT_BINARY_DIR}/package)
  configure_file(${here}/package/kith-config.cmake.in ${made}/kith-config.cmake @ONLY)
  write_basic_package_version_file(${made}/kith-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(FILES ${made}/kith-config.cmake ${made}/kith-config-version.cmake ${here}/offload.cmake
                ${here}/package/check-compiler.cmake ${here}/package/probe.cpp
          DESTINATION ${KITH_PACKAGE_DIR})
  install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
          DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/kith)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/kith
          PATTERN .clang-tidy EXCLUDE)
  if(PROJECT_IS_TOP_LEVEL)
    include(${here}/package/cpack.cmake)
  endif()
endfunction()
