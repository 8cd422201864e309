target_sources(kith_radixtree PRIVATE
  nearest.cpp
  packet_passes.cpp
  point_tree.cpp
  row_measures.cpp
  shortlist_passes.cpp
  single_passes.cpp
  tree_images.cpp
  tree_passes.cpp
  tree_search.cpp)
