find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Google Benchmark was not found, so cairn_kernels is not built")
  return()
endif()

file(GLOB kernel_benchmarks CONFIGURE_DEPENDS kernels/*.cpp)
add_executable(cairn_kernels ${kernel_benchmarks})
target_link_libraries(cairn_kernels PRIVATE cairn_objects cairn_suite benchmark::benchmark CLI11::CLI11)

if(BUILD_TESTING)
  add_test(NAME kernel_benchmarks_run COMMAND cairn_kernels --problem lap7:8 --rows 1000 --copy-mib 1 --seconds 0.001)
  set_tests_properties(kernel_benchmarks_run PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endif()
