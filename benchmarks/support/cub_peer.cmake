# kith_add_cub_peer(COMPONENT) builds the folder's cub_peer.cu into bench-COMPONENT and defines
# KITH_HAS_CUB there, if this is an NVIDIA build and nvcc is found. The peer is a shared library of
# its own, so that nvcc never sees kith's flags nor clang CUB's headers.
function(kith_add_cub_peer component)
  if(KITH_OFFLOAD STREQUAL "nvidia")
    find_program(KITH_NVCC nvcc)
  endif()
  if(NOT KITH_NVCC)
    return()
  endif()
  set(name libcub_${component}_peer.so)
  set(peer ${PROJECT_BINARY_DIR}/lib/${name})
  list(GET KITH_GPU_ARCH 0 arch)
  add_custom_command(OUTPUT ${peer}
    COMMAND ${KITH_NVCC} -O3 -std=c++17 -arch=${arch} -shared -Xcompiler -fPIC
            -Xlinker -soname=${name} ${CMAKE_CURRENT_SOURCE_DIR}/cub_peer.cu -o ${peer}
    DEPENDS cub_peer.cu cub_peer.hpp)
  add_custom_target(cub-${component}-peer DEPENDS ${peer})
  add_dependencies(bench-${component} cub-${component}-peer)
  target_link_libraries(bench-${component} PRIVATE ${peer})
  target_compile_definitions(bench-${component} PRIVATE KITH_HAS_CUB)
endfunction()
