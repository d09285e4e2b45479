# libcairn_amgx_api: AMGX's C API over Cairn's. It needs no AMGX.

find_package(nlohmann_json QUIET)
cairn_option_where_found(CAIRN_AMGX_API "Build the library that stands in for AMGX" "nlohmann/json was not found"
                         nlohmann_json_FOUND)
if(NOT CAIRN_AMGX_API)
  return()
endif()

file(GLOB calls CONFIGURE_DEPENDS calls/*.cpp)
add_library(cairn_amgx_api SHARED ${calls}
  errors.cpp host_system.cpp matrix.cpp numbering.cpp parameters.cpp residual.cpp resources.cpp settings.cpp solver.cpp
  vector.cpp
  $<IF:$<BOOL:${CAIRN_MPI}>,mpi_ranks.cpp,one_rank.cpp> $<IF:$<BOOL:${CAIRN_CUDA}>,cuda_memory.cpp,host_memory.cpp>)
add_library(Cairn::amgx_api ALIAS cairn_amgx_api)
target_include_directories(cairn_amgx_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(cairn_amgx_api PRIVATE cairn_formats Cairn::cairn nlohmann_json::nlohmann_json ${CAIRN_MPI_LIBRARY}
                                             $<$<BOOL:${CAIRN_CUDA}>:CUDA::cudart_static>)
target_link_options(cairn_amgx_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                           LINKER:--no-undefined)
set_target_properties(cairn_amgx_api PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      EXPORT_NAME amgx_api BUILD_RPATH $ORIGIN/.. INSTALL_RPATH "$ORIGIN;$ORIGIN/.."
                      INSTALL_RPATH_USE_LINK_PATH ON)

if(CAIRN_PROGRAMS AND CAIRN_CUDA)
  add_executable(cairn_amgx_bench cuda_bench.cpp)
  target_link_libraries(cairn_amgx_bench PRIVATE Cairn::amgx_api cairn_suite CUDA::cudart_static)
endif()

# The headers, and a link with the name of AMGX's library, have folders of their own so that they never hide a real AMGX.
set(link_folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cairn-amgx-api)
file(MAKE_DIRECTORY ${link_folder})
file(CREATE_LINK ../libcairn_amgx_api.so.${PROJECT_VERSION_MAJOR} ${link_folder}/libamgxsh.so SYMBOLIC)
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/cairn-amgx-api)
install(TARGETS cairn_amgx_api EXPORT Cairn INCLUDES DESTINATION ${include_folder})
install(DIRECTORY include/ DESTINATION ${include_folder})
install(DIRECTORY ${link_folder} DESTINATION ${CMAKE_INSTALL_LIBDIR})

configure_file(cairn-amgx-api.pc.in cairn-amgx-api.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cairn-amgx-api.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
