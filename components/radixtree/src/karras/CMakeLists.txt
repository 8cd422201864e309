target_sources(kith_radixtree PRIVATE arrays.cpp boxes.cpp build.cpp cut.cpp print.cpp radii.cpp
               record.cpp stored_tree.cpp stored_values.cpp vtk.cpp)
