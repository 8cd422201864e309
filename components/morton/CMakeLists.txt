kith_add_component(morton src/encode_points.cpp src/reorder.cpp)
