# Fails unless each C++, C and Fortran block in the README and docs under ROOT is, but for
# indentation, a run of whole lines from one example in its language. The examples are compiled and
# run, so the pages cannot go stale.
cmake_minimum_required(VERSION 3.25)

# Every line of the result, the first too, follows a newline.
function(read_unindented path result)
  file(READ ${path} text)
  string(REGEX REPLACE "\n[ \t]+" "\n" text "\n${text}\n")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# check_blocks(TAGS FILE_NAME PAGES...) checks the blocks whose tag matches the pattern TAGS.
function(check_blocks tags file_name)
  file(GLOB examples ${ROOT}/docs/examples/*/${file_name})
  set(all_examples "")
  foreach(example IN LISTS examples)
    read_unindented(${example} text)
    string(APPEND all_examples "${text}```")  # no block holds a fence, so none can span two examples
  endforeach()

  foreach(page IN LISTS ARGN)
    read_unindented(${page} rest)
    while(rest MATCHES "\n```(${tags}) *(\n.*)")
      set(rest "${CMAKE_MATCH_2}")
      string(FIND "${rest}" "\n```" end)
      string(SUBSTRING "${rest}" 0 ${end} block)
      string(FIND "${all_examples}" "${block}\n" position)
      if(position EQUAL -1)
        message(NOTICE "${block}\n")
        message(SEND_ERROR "${page}: the block above is in no docs/examples/*/${file_name}")
      endif()
    endwhile()
  endforeach()
endfunction()

file(GLOB pages ${ROOT}/README.md ${ROOT}/docs/*.md)
check_blocks("cpp|c\\+\\+" "*.[ch]pp" ${pages})
check_blocks(c main.c ${pages})
check_blocks("fortran|f90" main.f90 ${pages})
check_blocks(cmake CMakeLists.txt ${ROOT}/docs/capi.md)
