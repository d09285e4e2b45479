# One test, which builds a wheel and tests the installed package. With this build's compiler and flags, ccache has the
# library's objects.

set(launcher "")
if(CAIRN_MPI)
  set(launcher ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2)
endif()
set(wheel_options "-DCAIRN_CUDA=OFF -DCAIRN_HIP=OFF -DCAIRN_MPI=${CAIRN_MPI}")
string(APPEND wheel_options " -DCAIRN_WARNINGS_AS_ERRORS=${CAIRN_WARNINGS_AS_ERRORS}")
set(environment ${CAIRN_MPI_TEST_ENVIRONMENT} CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
                CMAKE_ARGS=${wheel_options})

add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${launcher})
set_tests_properties(python PROPERTIES ENVIRONMENT "${environment}" PROCESSORS 2 TIMEOUT 1800)
