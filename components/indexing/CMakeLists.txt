kith_add_component(indexing src/id_table.cpp)
