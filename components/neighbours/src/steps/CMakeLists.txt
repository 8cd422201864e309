target_sources(kith_neighbours PRIVATE
  build.cpp cells.cpp entry_map.cpp follow.cpp step_input.cpp tested_entries.cpp verlet_list.cpp)
