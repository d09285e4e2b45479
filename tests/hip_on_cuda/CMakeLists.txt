# The loader takes this library for rocTX by its soname.
add_library(roctx64 SHARED roctx.cpp)
set_target_properties(roctx64 PROPERTIES SOVERSION 4)

add_executable(hip_on_cuda_test glue_test.cpp mapped_runtime.cpp)
target_compile_definitions(hip_on_cuda_test PRIVATE CAIRN_TARGET_HIP)
target_include_directories(hip_on_cuda_test BEFORE PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hip_on_cuda_test PRIVATE cairn_test_support roctx64 OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
add_test(NAME hip_on_cuda COMMAND hip_on_cuda_test)
