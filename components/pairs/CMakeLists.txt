kith_add_component(pairs src/row_search.cpp src/search_options.cpp)
