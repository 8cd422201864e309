# Fails unless each C++, C, Fortran and CMake block in the README and docs under ROOT is, but for
# indentation, a run of whole lines from one example in its language. The examples are compiled and
# run, as is tests/standalone by CI, so the pages cannot go stale.
cmake_minimum_required(VERSION 3.25)

# Every line of the result, the first too, follows a newline.
function(read_unindented path result)
  file(READ ${path} text)
  string(REGEX REPLACE "\n[ \t]+" "\n" text "\n${text}\n")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# check_blocks(TAGS GLOB...) checks the blocks whose tag matches the pattern TAGS.
function(check_blocks tags)
  file(GLOB pages ${ROOT}/README.md ${ROOT}/docs/*.md)
  list(TRANSFORM ARGN PREPEND ${ROOT}/ OUTPUT_VARIABLE globs)
  file(GLOB examples ${globs})
  set(all_examples "")
  foreach(example IN LISTS examples)
    read_unindented(${example} text)
    string(APPEND all_examples "${text}```")  # no block holds a fence, so none can span two examples
  endforeach()

  foreach(page IN LISTS pages)
    read_unindented(${page} rest)
    while(rest MATCHES "\n```(${tags}) *(\n.*)")
      set(rest "${CMAKE_MATCH_2}")
      string(FIND "${rest}" "\n```" end)
      string(SUBSTRING "${rest}" 0 ${end} block)
      string(FIND "${all_examples}" "${block}\n" position)
      if(position EQUAL -1)
        message(NOTICE "${block}\n")
        message(SEND_ERROR "${page}: the block above is in none of ${ARGN}")
      endif()
    endwhile()
  endforeach()
endfunction()

check_blocks("cpp|c\\+\\+" "docs/examples/*/*.[ch]pp")
check_blocks(c docs/examples/*/main.c)
check_blocks("fortran|f90" docs/examples/*/main.f90)
check_blocks(cmake docs/examples/*/CMakeLists.txt tests/standalone/CMakeLists.txt)
