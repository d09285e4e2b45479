find_package(GTest REQUIRED)

add_executable(hypre_plugin_test plugin_test.cpp)
target_link_libraries(hypre_plugin_test PRIVATE GTest::gmock MPI::MPI_CXX)
add_executable(hypre_plugin_example ${PROJECT_SOURCE_DIR}/plugins/hypre/example.c)
target_link_libraries(hypre_plugin_example PRIVATE MPI::MPI_C m)

foreach(program hypre_plugin_test hypre_plugin_example)
  target_link_libraries(${program} PRIVATE Cairn::hypre cairn_found_hypre cairn_settings)
  target_compile_options(${program} PRIVATE -O0)
  foreach(ranks 1 3)
    add_test(NAME ${program}_on_${ranks}_ranks
             COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${program}>)
    set_tests_properties(${program}_on_${ranks}_ranks PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}"
                                                                 PROCESSORS ${ranks} TIMEOUT 300)
  endforeach()
endforeach()

add_test(NAME hypre_plugin_beside_static_hypre
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/static_hypre.sh ${PROJECT_BINARY_DIR} -G ${CMAKE_GENERATOR}
                 -DHYPRE_INCLUDE_DIR=${HYPRE_INCLUDE_DIR} -DCAIRN_WARNINGS_AS_ERRORS=${CAIRN_WARNINGS_AS_ERRORS})

if(CAIRN_PROGRAMS AND NOT HYPRE_LIBRARY MATCHES "\\.a$")
  add_subdirectory(../run ../run)
endif()
