find_package(Python3 REQUIRED COMPONENTS Interpreter)

# SciPy writes the files of formats_test.py. The system's Python may have it where the first on the path does not.
set(python ${Python3_EXECUTABLE})
execute_process(COMMAND /usr/bin/python3 -c "import scipy" RESULT_VARIABLE lacks_scipy ERROR_QUIET)
if(lacks_scipy EQUAL 0)
  set(python /usr/bin/python3)
endif()

set(environment ${CAIRN_MPI_TEST_ENVIRONMENT} CAIRN_COMMAND=$<TARGET_FILE:cairn_cli>)
if(CAIRN_MPI)
  list(APPEND environment CAIRN_MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()
add_test(NAME cli COMMAND ${python} -m unittest discover --verbose --pattern *_test.py
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cli PROPERTIES ENVIRONMENT "${environment}" PROCESSORS 3 TIMEOUT 900)
