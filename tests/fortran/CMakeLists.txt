enable_language(Fortran)

function(cairn_add_fortran_test name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE Cairn::fortran)
  target_compile_options(${name} PRIVATE -O0 "$<$<Fortran_COMPILER_ID:GNU>:${CAIRN_WARNINGS};-fcheck=bounds>")
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME ${name} COMMAND ${ARGN} $<TARGET_FILE:${name}>)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}" TIMEOUT 300)
endfunction()

cairn_add_fortran_test(fortran_test "checks.f90;module_test.f90")

if(CAIRN_MPI)
  find_package(MPI QUIET COMPONENTS Fortran)
endif()
if(MPI_Fortran_HAVE_F90_MODULE)
  cairn_add_fortran_test(fortran_example ${PROJECT_SOURCE_DIR}/api/fortran/example.f90 ${MPIEXEC_EXECUTABLE}
                         ${MPIEXEC_NUMPROC_FLAG} 3)
  target_link_libraries(fortran_example PRIVATE MPI::MPI_Fortran)
  set_tests_properties(fortran_example PROPERTIES PROCESSORS 3)
else()
  message(STATUS "There is no Fortran module mpi, so the Fortran example is not among the tests")
endif()
