target_sources(kith_radixtree PRIVATE batch.cpp hit_list.cpp shape_tree.cpp)
