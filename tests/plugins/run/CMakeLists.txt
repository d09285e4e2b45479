add_library(run_program_objects OBJECT program_test.cpp)
target_link_libraries(run_program_objects PUBLIC cairn_hypre_headers cairn_settings GTest::gtest MPI::MPI_CXX)
target_compile_options(run_program_objects PRIVATE -O0)
add_executable(run_program)
target_link_libraries(run_program PRIVATE run_program_objects cairn_found_hypre)
add_library(mock_hypre SHARED mock_hypre.c)

# Debian's static hypre needs these three.
find_library(HYPRE_ARCHIVE libHYPRE.a)
find_library(SUPERLU_DIST_LIBRARY superlu_dist)
find_package(LAPACK QUIET)
cmake_path(GET HYPRE_LIBRARY PARENT_PATH hypre_folder)
if(HYPRE_ARCHIVE STREQUAL "${hypre_folder}/libHYPRE.a" AND SUPERLU_DIST_LIBRARY AND LAPACK_FOUND)
  add_executable(run_program_relinked)
  target_link_libraries(run_program_relinked PRIVATE run_program_objects cairn_run_static ${HYPRE_ARCHIVE} Cairn::cairn
                                                     ${SUPERLU_DIST_LIBRARY} LAPACK::LAPACK)
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME run COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run_test.py ${PROJECT_BINARY_DIR}
                          ${MPIEXEC_EXECUTABLE} ${HYPRE_INCLUDE_DIR})
set_tests_properties(run PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}" PROCESSORS 3 TIMEOUT 900)
