# Each example checks its own answer, so each is a test too.

function(cairn_add_example source)
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE Cairn::cairn cairn_settings m)
  if(BUILD_TESTING)
    add_test(NAME example_${name} COMMAND ${ARGN} $<TARGET_FILE:example_${name}>)
    set_tests_properties(example_${name} PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}" SKIP_RETURN_CODE 77)
  endif()
endfunction()

file(GLOB plain_examples CONFIGURE_DEPENDS *.c)
list(FILTER plain_examples EXCLUDE REGEX "/mpi_[^/]*$")
foreach(example IN LISTS plain_examples)
  cairn_add_example(${example})
endforeach()

if(CAIRN_MPI)
  cairn_add_example(mpi_rows.c ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3)
  target_link_libraries(example_mpi_rows PRIVATE MPI::MPI_C)
endif()

if(CAIRN_CUDA)
  cairn_add_example(device_assembly.cu)
endif()
