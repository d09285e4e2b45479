# Each tests/<folder> that holds *_test.cpp files becomes bin/<folder>_test, which CTest runs in the checkout's root.

find_package(GTest REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost CONFIG REQUIRED COMPONENTS context)

# One shared library holds the internals, the emulator and all kernels, so that the test programs stay small.
cairn_find_sources(emulator_sources test_kernels tests)
list(FILTER emulator_sources INCLUDE REGEX "^tests/support/emulator/")
add_library(cairn_test_objects INTERFACE)
foreach(backend IN LISTS CAIRN_BACKENDS)
  cairn_add_kernels(cairn_test_objects cairn_test_kernels_${backend} ${backend} ${test_kernels})
endforeach()
option(CAIRN_EMULATOR "Compile the kernels for the lane emulator; without them its tests must be filtered out" ON)
if(CAIRN_EMULATOR)
  cairn_add_kernels(cairn_test_objects cairn_kernels_emulator emulator ${library_kernels} ${test_kernels})
  target_compile_definitions(cairn_kernels_emulator PRIVATE CAIRN_EMULATOR_HEADER="tests/support/emulator/launch.hpp")
endif()
add_library(cairn_internals SHARED ${emulator_sources})
target_link_libraries(cairn_internals PUBLIC cairn_settings PRIVATE cairn_objects cairn_test_objects Boost::context)

# A test's own code gains nothing from being optimised, and compiles in half the time without.
file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.cpp)
if(CAIRN_MPI)
  list(FILTER support_sources EXCLUDE REGEX "/main\\.cpp$")
else()
  list(FILTER support_sources EXCLUDE REGEX "/mpi_main\\.cpp$")
endif()
add_library(cairn_test_support STATIC ${support_sources})
target_compile_options(cairn_test_support PUBLIC -O0)
target_link_libraries(cairn_test_support PUBLIC cairn_suite cairn_internals GTest::gtest GTest::gmock ZLIB::ZLIB
                                                ${CAIRN_MPI_LIBRARY} $<$<BOOL:${CAIRN_CUDA}>:CUDA::cudart_static>)

# Lets Open MPI 4 and 5 run as root, and with more ranks than cores.
set(CAIRN_MPI_TEST_ENVIRONMENT
    OMP_NUM_THREADS=1 OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_mpi_yield_when_idle=1
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_rmaps_base_oversubscribe=1
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
set(one_rank_folders benchmarks cli device sparse)

file(GLOB test_folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*)
list(REMOVE_ITEM test_folders support plugins fortran python fuzz hip_on_cuda mock_cuda)
foreach(folder IN LISTS test_folders)
  cairn_find_sources(sources kernels tests/${folder})
  if(NOT sources MATCHES "_test\\.cpp")
    continue()
  endif()
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE cairn_test_support)
  add_test(NAME ${folder} COMMAND ${folder}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive TIMEOUT 900)
  if(CAIRN_MPI AND NOT folder IN_LIST one_rank_folders)
    foreach(ranks 2 3 4)
      add_test(NAME ${folder}_on_${ranks}_ranks
               COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${folder}_test>
               WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      set_tests_properties(${folder}_on_${ranks}_ranks PROPERTIES ENVIRONMENT "${CAIRN_MPI_TEST_ENVIRONMENT}"
                                                                  PROCESSORS ${ranks} TIMEOUT 900)
    endforeach()
  endif()
endforeach()

if(CAIRN_CUDA)
  add_subdirectory(tests/hip_on_cuda)
endif()
add_subdirectory(tests/mock_cuda)
add_subdirectory(tests/fuzz)
add_test(NAME cards COMMAND ${PROJECT_SOURCE_DIR}/tests/install/cards.sh)

if(CAIRN_PROGRAMS)
  add_test(NAME packages COMMAND ${PROJECT_SOURCE_DIR}/tests/install/packages.sh ${PROJECT_BINARY_DIR})
  add_test(NAME tutorials COMMAND ${PROJECT_SOURCE_DIR}/tests/docs/tutorials.sh ${PROJECT_BINARY_DIR} first-solve time-stepping)
  # With this build's flags, ccache has the objects already.
  add_test(NAME fetch_content COMMAND ${PROJECT_SOURCE_DIR}/tests/install/fetch.sh -DCAIRN_MPI=${CAIRN_MPI}
                                      -DCAIRN_WARNINGS_AS_ERRORS=${CAIRN_WARNINGS_AS_ERRORS})
endif()
