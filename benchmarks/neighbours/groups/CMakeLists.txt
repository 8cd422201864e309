target_sources(bench-neighbours PRIVATE groups.cpp)
