kith_add_component(sorting
  src/arguments.cpp
  src/binary_search.cpp
  src/device/device_sort.cpp
  src/device/segment_order.cpp
  src/host/host_sort.cpp
  src/permute.cpp
  src/radix_sort.cpp
  src/segmented_sort.cpp
  src/segments.cpp)
target_include_directories(kith_sorting PRIVATE src)

# A team of 512 threads launches only if each has at most 128 registers, and clang 19 does not tell
# ptxas the size of a team.
if(KITH_OFFLOAD STREQUAL "nvidia")
  set(register_limit "SHELL:-Xcuda-ptxas --maxrregcount=128")
  get_target_property(type kith_sorting TYPE)
  # An archive's device code is generated when its user links.
  target_link_options(kith_sorting PRIVATE ${register_limit}
                      INTERFACE "$<$<STREQUAL:${type},STATIC_LIBRARY>:${register_limit}>")
endif()
