# A user's project, which packages.sh builds against an installed Cairn.
cmake_minimum_required(VERSION 3.21)
project(UsesCairn LANGUAGES C)

find_package(Cairn 0.1 REQUIRED)
add_executable(first_solve ../../../examples/first_solve.c)
target_link_libraries(first_solve PRIVATE Cairn::cairn m)
