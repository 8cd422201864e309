kith_add_component(geometry src/bounds.cpp src/points.cpp)
