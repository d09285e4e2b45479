add_executable(amgx_api_test matrix_test.cpp solver_test.cpp support.cpp)
target_compile_options(amgx_api_test PRIVATE -O0)
target_link_libraries(amgx_api_test PRIVATE cairn_settings Cairn::amgx_api GTest::gmock ${CAIRN_MPI_LIBRARY})

add_test(NAME amgx_api COMMAND amgx_api_test)
if(CAIRN_MPI)
  add_test(NAME amgx_api_on_3_ranks COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:amgx_api_test>)
  set_tests_properties(amgx_api_on_3_ranks PROPERTIES PROCESSORS 3)
endif()
add_test(NAME amgx_api_installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}" TIMEOUT 300)
