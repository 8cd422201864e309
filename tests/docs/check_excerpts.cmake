# Fails unless each C++ block in the README and docs under ROOT is, but for indentation, a run of
# whole lines from one example. The examples are compiled and run, so the pages cannot go stale.
cmake_minimum_required(VERSION 3.25)

# Every line of the result, the first too, follows a newline.
function(read_unindented path result)
  file(READ ${path} text)
  string(REGEX REPLACE "\n[ \t]+" "\n" text "\n${text}\n")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

file(GLOB examples ${ROOT}/docs/examples/*/main.cpp)
set(all_examples "")
foreach(example IN LISTS examples)
  read_unindented(${example} text)
  string(APPEND all_examples "${text}```")  # no block holds a fence, so none can span two examples
endforeach()

file(GLOB pages ${ROOT}/README.md ${ROOT}/docs/*.md)
foreach(page IN LISTS pages)
  read_unindented(${page} rest)
  while(rest MATCHES "\n```(cpp|c\\+\\+) *(\n.*)")
    set(rest "${CMAKE_MATCH_2}")
    string(FIND "${rest}" "\n```" end)
    string(SUBSTRING "${rest}" 0 ${end} block)
    string(FIND "${all_examples}" "${block}\n" position)
    if(position EQUAL -1)
      message(NOTICE "${block}\n")
      message(SEND_ERROR "${page}: the block above is in no docs/examples/*/main.cpp")
    endif()
  endwhile()
endforeach()
