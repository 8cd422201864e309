find_package(FastFloat REQUIRED GLOBAL)

kith_add_component(io
  src/columns.cpp
  src/draft.cpp
  src/fields.cpp
  src/format.cpp
  src/frames.cpp
  src/id_order.cpp
  src/label_writer.cpp
  src/lammps_columns.cpp
  src/lammps_head.cpp
  src/lammps_reader.cpp
  src/line_reader.cpp
  src/npy_header.cpp
  src/npy_reader.cpp
  src/number_reader.cpp
  src/output_file.cpp
  src/pair_writer.cpp
  src/ply_header.cpp
  src/ply_reader.cpp
  src/point_file.cpp
  src/progress.cpp
  src/source.cpp
  src/table_header.cpp
  src/table_preamble.cpp
  src/table_reader.cpp
  src/table_rows.cpp
  src/table_shape.cpp
  src/table_writer.cpp
  src/text.cpp
  src/xyz_columns.cpp
  src/xyz_comment.cpp
  src/xyz_reader.cpp)
set_target_properties(kith_io PROPERTIES KITH_HOST_ONLY ON)
target_link_libraries(kith_io PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
