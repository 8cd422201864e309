# A user's project that links kith::${COMPONENT} alone. It builds only if it finds the targets and
# headers of the components in VISIBLE, a comma-separated list, and those of no other.
cmake_minimum_required(VERSION 3.25)
project(kith_user LANGUAGES CXX)
cmake_path(SET kith NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

set(CMAKE_DISABLE_FIND_PACKAGE_Eigen3 ON)
set(KITH_COMPONENTS ${COMPONENT})
add_subdirectory(${kith} kith)

string(REPLACE "," ";" visible ${VISIBLE})
file(GLOB components RELATIVE ${kith}/components ${kith}/components/*)
set(checks "")
foreach(component IN LISTS components)
  set(found "__has_include(<kith/${component}.hpp>)")
  if(component IN_LIST visible)
    string(APPEND checks "#if !${found}\n#error ${component} is hidden\n#endif\n")
  elseif(TARGET kith::${component})
    message(FATAL_ERROR "${COMPONENT} brings in ${component}")
  else()
    string(APPEND checks "#if ${found}\n#error ${component} is visible\n#endif\n")
  endif()
endforeach()
file(GENERATE OUTPUT visible_headers.cpp CONTENT "${checks}")

add_executable(example ${kith}/docs/examples/${COMPONENT}/main.cpp visible_headers.cpp)
target_link_libraries(example PRIVATE kith::${COMPONENT})
