target_sources(bench-radixtree PRIVATE scenes.cpp shapes.cpp)

find_package(embree 3 QUIET)
if(embree_FOUND)
  target_sources(bench-radixtree PRIVATE embree_peer.cpp)
  target_link_libraries(bench-radixtree PRIVATE embree)
  target_compile_definitions(bench-radixtree PRIVATE KITH_HAS_EMBREE)
endif()
