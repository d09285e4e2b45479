cmake_minimum_required(VERSION 3.21)
project(Poisson LANGUAGES C)

find_package(MPI REQUIRED)
find_package(Cairn REQUIRED)
add_executable(poisson poisson.c)
target_link_libraries(poisson PRIVATE Cairn::hypre_api MPI::MPI_C)
