# Fails unless LIBRARY exports exactly the functions of HEADER, and needs no other library of kith's.
cmake_minimum_required(VERSION 3.25)

file(READ ${HEADER} header)
string(REGEX MATCHALL "\n[a-z][^\n(]* kith_[a-z_]+\\(" declared "${header}")
list(TRANSFORM declared REPLACE ".* (kith_[a-z_]+)\\(" "\\1")
execute_process(COMMAND ${NM} --dynamic --defined-only --format=just-symbols ${LIBRARY}
                OUTPUT_VARIABLE exported COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]+" exported "${exported}")
list(SORT declared)
list(SORT exported)
if(NOT declared OR NOT declared STREQUAL exported)
  message(FATAL_ERROR "the header declares\n${declared}\nbut the library exports\n${exported}")
endif()

execute_process(COMMAND ${READELF} --dynamic ${LIBRARY} OUTPUT_VARIABLE needs COMMAND_ERROR_IS_FATAL ANY)
if(needs MATCHES "NEEDED[^\n]*(libkith|libgfortran)[^\n]*")
  message(FATAL_ERROR "the library is not self-contained: ${CMAKE_MATCH_0}")
endif()
