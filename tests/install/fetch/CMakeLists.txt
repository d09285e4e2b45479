# A user's project, which fetch.sh builds with a Cairn from the git URL in CAIRN_URL.
cmake_minimum_required(VERSION 3.21)
project(FetchesCairn LANGUAGES C)

include(FetchContent)
# The two folders lie as they do in a checkout, so that ccache knows the objects.
FetchContent_Declare(Cairn GIT_REPOSITORY ${CAIRN_URL} GIT_TAG main
                     SOURCE_DIR ${PROJECT_BINARY_DIR}/cairn BINARY_DIR ${PROJECT_BINARY_DIR}/cairn/build/fetched
                     PATCH_COMMAND ${CMAKE_COMMAND} -E make_directory <BINARY_DIR>)
FetchContent_MakeAvailable(Cairn)

include(CTest)
add_executable(first_solve ../../../examples/first_solve.c)
target_link_libraries(first_solve PRIVATE Cairn::cairn m)
add_test(NAME first_solve COMMAND first_solve)
