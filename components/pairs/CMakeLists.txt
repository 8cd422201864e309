kith_add_component(pairs src/list_builder.cpp src/search_options.cpp)
