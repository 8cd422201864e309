target_sources(kith_neighbours PRIVATE set_search.cpp)
