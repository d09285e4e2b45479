find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(environment ${CAIRN_MPI_TEST_ENVIRONMENT} CAIRN_COMMAND=$<TARGET_FILE:cairn_cli>)
if(CAIRN_MPI)
  list(APPEND environment CAIRN_MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()
add_test(NAME cli COMMAND Python3::Interpreter -m unittest discover --verbose --pattern *_test.py
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cli PROPERTIES ENVIRONMENT "${environment}" PROCESSORS 3 TIMEOUT 900)
