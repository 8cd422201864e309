# clang, for the CPU alone.
set(CMAKE_CXX_COMPILER clang++-19 CACHE FILEPATH "C++ compiler")
