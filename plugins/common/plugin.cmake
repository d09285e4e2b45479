# Makes lib<name>.so from some sources and the shared preconditioner. It exports only what its sources mark.

function(cairn_add_plugin name)
  add_library(${name} SHARED ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/preconditioner.cpp)
  target_link_libraries(${name} PUBLIC Cairn::cairn PRIVATE $<BUILD_INTERFACE:cairn_settings> MPI::MPI_CXX)
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                           INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
