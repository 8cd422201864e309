# Installs capi alone from BUILD, moves it, and has the project in EXAMPLE find it. That project
# enables only LANGUAGE, with COMPILER.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(work ${CMAKE_CURRENT_BINARY_DIR}/installed-${LANGUAGE})
file(REMOVE_RECURSE ${work})
foreach(folder . components/capi)
  run(${CMAKE_COMMAND} -DCMAKE_INSTALL_PREFIX=${work}/first -DCMAKE_INSTALL_LOCAL_ONLY=ON
      -DCMAKE_INSTALL_COMPONENT=Unspecified -P ${BUILD}/${folder}/cmake_install.cmake)
endforeach()
file(RENAME ${work}/first ${work}/moved)
run(${CMAKE_COMMAND} -S ${EXAMPLE} -B ${work}/build -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${work}/moved
    -DCMAKE_${LANGUAGE}_COMPILER=${COMPILER})
run(${CMAKE_COMMAND} --build ${work}/build)
run(${work}/build/example)
