# Finds CUDA and HIP, and compiles sources for each back end. Objects gather in a "bundle": an interface library
# that puts all of them into whatever links it, since kernels register themselves and nothing refers to them.

include(${CMAKE_CURRENT_LIST_DIR}/architectures.cmake)

find_program(CAIRN_NVCC NAMES $ENV{CUDACXX} nvcc HINTS ${CUDAToolkit_ROOT}/bin PATHS /usr/local/cuda/bin)
set(cuda_found OFF)
if(CAIRN_NVCC OR CMAKE_CUDA_COMPILER)
  set(cuda_found ON)
endif()
option(CAIRN_CUDA "Build the CUDA back end" ${cuda_found})

set(rocm_prefixes $ENV{ROCM_PATH} /opt/rocm)
find_program(CAIRN_HIPCC hipcc HINTS ${rocm_prefixes} PATH_SUFFIXES bin)
find_path(CAIRN_ROCM_INCLUDE_DIR rocprim/rocprim.hpp HINTS ${rocm_prefixes} PATH_SUFFIXES include)
find_library(CAIRN_HIP_LIBRARY amdhip64 HINTS ${rocm_prefixes} PATH_SUFFIXES lib)
find_library(CAIRN_ROCSPARSE_LIBRARY rocsparse HINTS ${rocm_prefixes} PATH_SUFFIXES lib)
set(hip_found OFF)
if(CAIRN_HIPCC AND CAIRN_ROCM_INCLUDE_DIR AND CAIRN_HIP_LIBRARY AND CAIRN_ROCSPARSE_LIBRARY)
  set(hip_found ON)
endif()
option(CAIRN_HIP "Build the HIP back end" ${hip_found})

set(CAIRN_BACKENDS host)

if(CAIRN_CUDA)
  if(NOT CMAKE_CUDA_COMPILER AND CAIRN_NVCC)
    set(CMAKE_CUDA_COMPILER ${CAIRN_NVCC})
  endif()
  if(NOT DEFINED ENV{CUDAARCHS} AND NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    cairn_default_cuda_architectures(architectures ${CMAKE_CUDA_COMPILER})
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "NVIDIA architectures to compile for")
  endif()
  set(CMAKE_CUDA_STANDARD 17)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  list(APPEND CAIRN_BACKENDS cuda)
  # The host's compiler sees the unroll pragmas of code that both sides call.
  set(nvcc_options --expt-relaxed-constexpr -lineinfo -Xfatbin=-compress-all
                   -Xcompiler=-Wall,-Wextra,-Wno-unknown-pragmas)
  if(CAIRN_WARNINGS_AS_ERRORS)
    list(APPEND nvcc_options -Werror=all-warnings)
  endif()
  target_compile_options(cairn_settings INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")
  target_compile_definitions(cairn_settings INTERFACE CAIRN_HAS_CUDA=1)
endif()

if(CAIRN_HIP)
  if(NOT hip_found)
    message(FATAL_ERROR "CAIRN_HIP needs hipcc, the HIP runtime, rocPRIM and rocSPARSE; ROCM_PATH says where they are")
  endif()
  if(NOT DEFINED CAIRN_HIP_ARCHITECTURES)
    cairn_default_hip_architectures(architectures ${CAIRN_HIPCC})
    set(CAIRN_HIP_ARCHITECTURES "${architectures}" CACHE STRING "AMD architectures to compile for")
  endif()
  # Spack gives each package a prefix of its own.
  find_path(CAIRN_HIP_INCLUDE_DIR hip/hip_runtime_api.h HINTS ${rocm_prefixes} PATH_SUFFIXES include REQUIRED)
  find_path(CAIRN_ROCSPARSE_INCLUDE_DIR rocsparse/rocsparse.h HINTS ${rocm_prefixes} PATH_SUFFIXES include REQUIRED)
  list(APPEND CAIRN_BACKENDS hip)
  target_compile_definitions(cairn_settings INTERFACE $<$<COMPILE_LANGUAGE:C,CXX>:CAIRN_HAS_HIP=1>)
endif()

message(STATUS "Cairn back ends: ${CAIRN_BACKENDS}; MPI: ${CAIRN_MPI}")

# Compiles sources as the object library `name`.
function(cairn_add_objects bundle name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE cairn_settings OpenMP::OpenMP_CXX)
  target_sources(${bundle} INTERFACE $<TARGET_OBJECTS:${name}>)
endfunction()

# Calls hipcc directly, because CMake's own HIP language does not find Debian's packages.
function(cairn_add_hip_objects bundle name)
  list(TRANSFORM CAIRN_HIP_ARCHITECTURES PREPEND --offload-arch= OUTPUT_VARIABLE architectures)
  # An unroll pragma is a hint, which a loop of unknown length may refuse.
  set(warnings ${CAIRN_WARNINGS} -Wno-unused-command-line-argument -Wno-pass-failed)
  set(objects "")
  foreach(source IN LISTS ARGN)
    set(object ${PROJECT_BINARY_DIR}/hip/${source}.o)
    cmake_path(GET object PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${CAIRN_HIPCC} -std=c++17 -O3 -fPIC ${architectures} ${warnings} -idirafter ${CAIRN_ROCM_INCLUDE_DIR}
              -DCAIRN_TARGET_HIP -I${PROJECT_SOURCE_DIR} -MD -MF ${object}.d -c ${PROJECT_SOURCE_DIR}/${source}
              -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Building HIP object ${source}.o"
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  add_custom_target(${name} DEPENDS ${objects})
  add_dependencies(${bundle} ${name})
  target_sources(${bundle} INTERFACE ${objects})
endfunction()

# Compiles *_kernels.cpp files for host, cuda, hip or emulator.
function(cairn_add_kernels bundle name backend)
  set(sources ${ARGN})
  if(backend STREQUAL "hip")
    cairn_add_hip_objects(${bundle} ${name} ${sources})
    return()
  endif()
  if(backend STREQUAL "cuda") # a file has one language in CMake, so nvcc gets a wrapper
    set(sources "")
    foreach(source IN LISTS ARGN)
      file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/cuda/${source}.cu CONTENT "#include \"${source}\"\n")
      list(APPEND sources ${PROJECT_BINARY_DIR}/cuda/${source}.cu)
    endforeach()
  endif()
  cairn_add_objects(${bundle} ${name} ${sources})
  string(TOUPPER ${backend} backend)
  target_compile_definitions(${name} PRIVATE CAIRN_TARGET_${backend})
endfunction()

# Each vendor gets the shared runtime, its own sparse library, and its own scan and sort.
function(cairn_add_gpu_runtimes bundle)
  set(shared device/gpu/runtime.cpp device/gpu/nccl_transport.cpp)
  if(CAIRN_CUDA)
    cairn_add_objects(${bundle} cairn_runtime_cuda ${shared} device/cuda/sparse.cpp device/cuda/trace.cpp
                      device/cuda/primitives.cu)
    target_compile_definitions(cairn_runtime_cuda PRIVATE CAIRN_TARGET_CUDA)
    target_link_libraries(cairn_runtime_cuda PRIVATE CUDA::cudart_static)
    target_link_libraries(${bundle} INTERFACE CUDA::cudart_static CUDA::cusparse ${CMAKE_DL_LIBS})
  endif()
  if(CAIRN_HIP)
    cairn_add_objects(${bundle} cairn_runtime_hip ${shared} device/hip/sparse.cpp device/hip/trace.cpp)
    target_compile_definitions(cairn_runtime_hip PRIVATE CAIRN_TARGET_HIP __HIP_PLATFORM_AMD__)
    target_include_directories(cairn_runtime_hip SYSTEM PRIVATE ${CAIRN_HIP_INCLUDE_DIR} ${CAIRN_ROCSPARSE_INCLUDE_DIR})
    cairn_add_hip_objects(${bundle} cairn_primitives_hip device/hip/primitives.hip)
    target_link_libraries(${bundle} INTERFACE ${CAIRN_HIP_LIBRARY} ${CAIRN_ROCSPARSE_LIBRARY} ${CMAKE_DL_LIBS})
  endif()
endfunction()
