kith_add_test(indexing id_table_test.cpp indexer_test.cpp pixels_test.cpp subpatches_test.cpp)
