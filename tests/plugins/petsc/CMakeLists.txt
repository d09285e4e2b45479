# No program here links Cairn: each loads the plugin by its command line.
find_package(GTest REQUIRED)

function(cairn_add_petsc_test name ranks program)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${program}>
                                -dll_append $<TARGET_FILE:cairn_petsc> -pc_type cairn ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}" PROCESSORS ${ranks} TIMEOUT 300)
endfunction()

add_executable(petsc_plugin_test plugin_test.cpp)
target_link_libraries(petsc_plugin_test PRIVATE PkgConfig::PETSC GTest::gmock MPI::MPI_CXX cairn_settings)
target_compile_options(petsc_plugin_test PRIVATE -O0 -U_FORTIFY_SOURCE)
add_dependencies(petsc_plugin_test cairn_petsc)
foreach(ranks 1 3)
  cairn_add_petsc_test(petsc_plugin_test_on_${ranks}_ranks ${ranks} petsc_plugin_test)
endforeach()

find_path(PETSC_TUTORIALS ex45.c HINTS ${PETSC_PREFIX}/share/petsc/examples/src/ksp/ksp/tutorials NO_DEFAULT_PATH)
if(NOT PETSC_TUTORIALS)
  message(STATUS "PETSc's tutorials are not installed, so they are not among the tests")
  return()
endif()

# Each tutorial prints an error or a residual that it has computed itself, which must be under 1e-7.
function(cairn_add_petsc_tutorial name)
  add_executable(petsc_${name} ${PETSC_TUTORIALS}/${name}.c)
  target_link_libraries(petsc_${name} PRIVATE PkgConfig::PETSC MPI::MPI_C m)
  target_compile_options(petsc_${name} PRIVATE -O0 -w)
  set_target_properties(petsc_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  cairn_add_petsc_test(petsc_${name} 2 petsc_${name} -ksp_rtol 1e-10 -ksp_max_it 20 -ksp_error_if_not_converged ${ARGN})
  set_tests_properties(petsc_${name} PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR|signal"
                       PASS_REGULAR_EXPRESSION "(Norm of error|Residual norm) [0-9.]+e-(0[89]|1[0-9])")
endfunction()

cairn_add_petsc_tutorial(ex2 -m 64 -n 64)
cairn_add_petsc_tutorial(ex34 -da_refine 1)
cairn_add_petsc_tutorial(ex45 -da_refine 2)

add_test(NAME petsc_plugin_example COMMAND ${PROJECT_SOURCE_DIR}/plugins/petsc/example.sh $<TARGET_FILE:petsc_ex45>
                                           $<TARGET_FILE_DIR:cairn_petsc>)
set_tests_properties(petsc_plugin_example PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}" PROCESSORS 2
                     PASS_REGULAR_EXPRESSION "CONVERGED_RTOL.*type: cairn.*smoother: chebyshev"
                     FAIL_REGULAR_EXPRESSION "ERROR|signal" TIMEOUT 300)

if(CAIRN_PROGRAMS)
  add_test(NAME petsc_types_replaced COMMAND cairn_cli run --set petsc_types=gamg --set smoother=chebyshev
                                             $<TARGET_FILE:petsc_ex45> -pc_type gamg -ksp_converged_reason -ksp_view)
  set_tests_properties(petsc_types_replaced PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}"
                       PASS_REGULAR_EXPRESSION "CONVERGED_RTOL.*type: gamg.*Cairn .*smoother: chebyshev"
                       FAIL_REGULAR_EXPRESSION "ERROR|signal" TIMEOUT 300)
endif()
if(TARGET cairn_run AND CAIRN_PROGRAMS)
  add_test(NAME petsc_hypre_taken_over
           COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:cairn_cli> run $<TARGET_FILE:petsc_ex45>
                   -da_refine 2 -pc_type hypre -ksp_rtol 1e-10 -ksp_max_it 20 -ksp_error_if_not_converged)
  set_tests_properties(petsc_hypre_taken_over PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}" PROCESSORS 3
                       PASS_REGULAR_EXPRESSION "took over 1 of 1" FAIL_REGULAR_EXPRESSION "ERROR|signal" TIMEOUT 300)
endif()
