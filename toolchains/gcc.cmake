# GCC, for the CPU alone.
set(CMAKE_CXX_COMPILER g++ CACHE FILEPATH "C++ compiler")
