# libcairn_hypre.so. It reads hypre's structures, so it serves only the hypre that it was built against.

find_path(HYPRE_INCLUDE_DIR _hypre_parcsr_mv.h PATH_SUFFIXES hypre)
find_library(HYPRE_LIBRARY HYPRE)
cairn_option_where_found(CAIRN_HYPRE "Build the preconditioner for hypre's Krylov methods"
  "hypre was not found: add its prefix to CMAKE_PREFIX_PATH" HYPRE_INCLUDE_DIR HYPRE_LIBRARY)
if(NOT CAIRN_HYPRE)
  return()
endif()

add_library(cairn_hypre_headers INTERFACE)
target_include_directories(cairn_hypre_headers SYSTEM INTERFACE ${HYPRE_INCLUDE_DIR})
add_library(cairn_found_hypre INTERFACE)
target_link_libraries(cairn_found_hypre INTERFACE cairn_hypre_headers ${HYPRE_LIBRARY})

include(../common/plugin.cmake)
add_library(cairn_hypre_objects OBJECT parcsr.cpp)
target_link_libraries(cairn_hypre_objects PRIVATE cairn_settings cairn_hypre_headers MPI::MPI_CXX)
cairn_hide_symbols(cairn_hypre_objects)
add_subdirectory(../run ../run)

cairn_add_plugin(cairn_hypre cairn_hypre.cpp $<TARGET_OBJECTS:cairn_hypre_objects>)
add_library(Cairn::hypre ALIAS cairn_hypre)
# A static hypre is the program's to link: it need not be fit for a shared library, and must not be there twice.
if(HYPRE_LIBRARY MATCHES "\\.a$")
  target_link_libraries(cairn_hypre PRIVATE $<BUILD_INTERFACE:cairn_hypre_headers>)
else()
  target_link_libraries(cairn_hypre PRIVATE $<BUILD_INTERFACE:cairn_found_hypre>)
endif()
target_include_directories(cairn_hypre PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
set_target_properties(cairn_hypre PROPERTIES EXPORT_NAME hypre VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR})

install(TARGETS cairn_hypre EXPORT Cairn)
install(FILES cairn_hypre.h TYPE INCLUDE)
configure_file(cairn-hypre.pc.in cairn-hypre.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cairn-hypre.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
