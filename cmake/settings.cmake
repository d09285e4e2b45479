# The options, and what every target shares: cairn_settings carries the warnings, definitions and include paths.

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
else()
  set(BUILD_TESTING OFF) # the option of that name is the enclosing project's
endif()
option(CAIRN_PROGRAMS "Build the cairn command, the examples and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CAIRN_PLUGINS "Build the plugins and the Fortran module, as far as their packages are found" ${PROJECT_IS_TOP_LEVEL})
option(CAIRN_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

set(MPI_CXX_SKIP_MPICXX ON)
if(NOT DEFINED CAIRN_MPI)
  find_package(MPI QUIET COMPONENTS C CXX)
endif()
option(CAIRN_MPI "Run on several ranks" ${MPI_FOUND})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
elseif(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}") # for Cairn's files alone
endif()
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON) # bin/ and lib/ can be copied to another machine
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

find_program(CAIRN_CCACHE ccache)
if(CAIRN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With paths relative to the checkout, all checkouts and presets share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CAIRN_CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

set(CAIRN_WARNINGS -Wall -Wextra)
if(CAIRN_WARNINGS_AS_ERRORS)
  list(APPEND CAIRN_WARNINGS -Werror)
endif()

add_library(cairn_settings INTERFACE)
target_include_directories(cairn_settings INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/api/include)
target_compile_definitions(cairn_settings INTERFACE CAIRN_VERSION="${PROJECT_VERSION}")
target_compile_options(cairn_settings INTERFACE
  "$<$<COMPILE_LANGUAGE:C,CXX>:${CAIRN_WARNINGS};-Wpedantic;-fno-math-errno;-fno-semantic-interposition>")

set(CAIRN_MPI_LIBRARY "")
if(CAIRN_MPI)
  find_package(MPI REQUIRED COMPONENTS C CXX)
  set(CAIRN_MPI_LIBRARY MPI::MPI_CXX)
  target_compile_definitions(cairn_settings INTERFACE CAIRN_HAS_MPI=1)
endif()

# Lists the .cpp files under some folders: the *_kernels.cpp files, which each back end compiles, and the others.
# Files with "mpi" as a word of their name are left out of a build without MPI.
function(cairn_find_sources plain_list kernel_list)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE plain CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  if(NOT CAIRN_MPI)
    list(FILTER plain EXCLUDE REGEX "[/_]mpi[_.][^/]*$")
  endif()
  set(kernels ${plain})
  list(FILTER kernels INCLUDE REGEX "_kernels\\.cpp$")
  list(FILTER plain EXCLUDE REGEX "_kernels\\.cpp$")
  set(${plain_list} ${plain} PARENT_SCOPE)
  set(${kernel_list} ${kernels} PARENT_SCOPE)
endfunction()
