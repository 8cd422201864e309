target_sources(bench-neighbours PRIVATE steps.cpp)
