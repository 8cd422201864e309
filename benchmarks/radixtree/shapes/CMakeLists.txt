target_sources(bench-radixtree PRIVATE shapes.cpp)
