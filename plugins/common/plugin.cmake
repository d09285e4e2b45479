# Makes lib<name>.so from some sources and the shared preconditioner. It exports only what its sources mark.
include_guard(GLOBAL)

function(cairn_hide_symbols)
  set_target_properties(${ARGN} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

add_library(cairn_plugin_objects OBJECT ${CMAKE_CURRENT_LIST_DIR}/preconditioner.cpp)
target_link_libraries(cairn_plugin_objects PRIVATE cairn_settings MPI::MPI_CXX)
cairn_hide_symbols(cairn_plugin_objects)

function(cairn_add_plugin name)
  add_library(${name} SHARED ${ARGN} $<TARGET_OBJECTS:cairn_plugin_objects>)
  target_link_libraries(${name} PUBLIC Cairn::cairn PRIVATE $<BUILD_INTERFACE:cairn_settings> MPI::MPI_CXX)
  set_target_properties(${name} PROPERTIES INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
  cairn_hide_symbols(${name})
endfunction()
