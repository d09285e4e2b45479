cmake_minimum_required(VERSION 3.21)
project(Chain C)

find_package(Cairn REQUIRED)
add_executable(chain chain.c)
target_link_libraries(chain PRIVATE Cairn::amgx_api)
