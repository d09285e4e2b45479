cmake_minimum_required(VERSION 3.21)
project(Cairn VERSION 0.1.0 DESCRIPTION "Algebraic multigrid for GPUs" LANGUAGES C CXX) # and in api/include/cairn.h

include(cmake/settings.cmake)
include(cmake/backends.cmake)
include(cmake/ldlt.cmake)

find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(ZLIB REQUIRED)

# The library's objects, which libcairn and the tests both link.
cairn_find_sources(library_sources library_kernels utilities options device sparse parcsr io krylov amg reservoir
                   preconditioners solver api)
list(FILTER library_sources EXCLUDE REGEX "^(device/(gpu|cuda|hip)|api/python)/")
add_library(cairn_objects INTERFACE)
target_link_libraries(cairn_objects INTERFACE OpenMP::OpenMP_CXX ZLIB::ZLIB ${CAIRN_MPI_LIBRARY})
cairn_add_ldlt(cairn_objects library_sources)
cairn_add_objects(cairn_objects cairn_drivers ${library_sources})
target_link_libraries(cairn_drivers PRIVATE ZLIB::ZLIB ${CAIRN_MPI_LIBRARY})
foreach(backend IN LISTS CAIRN_BACKENDS)
  cairn_add_kernels(cairn_objects cairn_kernels_${backend} ${backend} ${library_kernels})
endforeach()
cairn_add_gpu_runtimes(cairn_objects)

add_library(cairn SHARED)
add_library(Cairn::cairn ALIAS cairn)
target_link_libraries(cairn PRIVATE cairn_objects)
target_include_directories(cairn PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/api/include>)
target_link_options(cairn PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(cairn PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# The built-in problems, for the command, the benchmarks and the tests.
cairn_find_sources(suite_sources no_kernels problems)
add_library(cairn_suite STATIC ${suite_sources})
target_link_libraries(cairn_suite PUBLIC cairn_settings OpenMP::OpenMP_CXX)

if(CAIRN_PROGRAMS)
  cairn_find_sources(cli_sources no_kernels cli)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  add_executable(cairn_cli ${cli_sources} plugins/run/settings.cpp)
  target_link_libraries(cairn_cli PRIVATE cairn_suite cairn_formats cairn CLI11::CLI11 nlohmann_json::nlohmann_json
                                          ${CAIRN_MPI_LIBRARY} ${CMAKE_DL_LIBS})
  set_target_properties(cairn_cli PROPERTIES OUTPUT_NAME cairn)
endif()
add_subdirectory(formats)

if(BUILD_TESTING)
  enable_testing()
  include(cmake/testing.cmake)
endif()
if(CAIRN_PROGRAMS)
  add_subdirectory(examples)
  add_subdirectory(benchmarks)
  if(BUILD_TESTING)
    add_subdirectory(tests/cli)
    add_subdirectory(tests/python)
  endif()
endif()

if(SKBUILD) # a wheel holds the library and the Python package alone
  add_subdirectory(api/python)
else()
  include(cmake/install.cmake)
  if(CAIRN_PLUGINS)
    include(cmake/plugins.cmake)
  endif()
endif()
