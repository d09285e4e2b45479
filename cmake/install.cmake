# Installs the command, the library, its headers, and the files for find_package(Cairn) and pkg-config; CPack packs them.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set_target_properties(cairn PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cairn EXPORT Cairn INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES api/include/cairn.h TYPE INCLUDE)
install(DIRECTORY api/include/cairn TYPE INCLUDE)
if(CAIRN_MPI)
  install(FILES api/include/cairn_mpi.h TYPE INCLUDE)
endif()
install(FILES COPYRIGHT TYPE DOC)

if(CAIRN_PROGRAMS)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(cairn_cli PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib} INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS cairn_cli)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Cairn)
install(EXPORT Cairn FILE CairnConfig.cmake NAMESPACE Cairn:: DESTINATION ${package_folder})
write_basic_package_version_file(CairnConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/CairnConfigVersion.cmake DESTINATION ${package_folder})

# Paths are relative to the file, so they hold for any prefix given to `cmake --install`.
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/cairn.pc.in cairn.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cairn.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_NAME cairn)
  set(CPACK_PACKAGE_VENDOR "The Cairn contributors")
  set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
  set(CPACK_PACKAGE_DESCRIPTION "A preconditioner and Krylov solvers for sparse systems, on GPUs, CPUs and MPI ranks.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # also has the package run ldconfig
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
