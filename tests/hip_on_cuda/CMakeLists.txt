# The loader takes this library for rocTX by its soname.
add_library(roctx64 SHARED roctx.cpp)
set_target_properties(roctx64 PROPERTIES SOVERSION 4)

# It lies beside the kernels, which only the copy of CUDA's runtime in their own library can launch.
add_library(mapped_hip_runtime OBJECT mapped_runtime.cpp)
target_compile_definitions(mapped_hip_runtime PRIVATE CAIRN_TARGET_HIP)
target_include_directories(mapped_hip_runtime BEFORE PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(mapped_hip_runtime PRIVATE cairn_settings CUDA::cudart_static OpenMP::OpenMP_CXX)
target_sources(cairn_internals PRIVATE $<TARGET_OBJECTS:mapped_hip_runtime>)

add_executable(hip_on_cuda_test glue_test.cpp)
target_link_libraries(hip_on_cuda_test PRIVATE cairn_test_support roctx64)
add_test(NAME hip_on_cuda COMMAND hip_on_cuda_test)
