# libcairn_fortran.so and its modules. Their source is installed too, because a .mod file serves only one compiler.

include(CheckLanguage)
if(CAIRN_FORTRAN OR NOT DEFINED CAIRN_FORTRAN)
  check_language(Fortran)
endif()
cairn_option_where_found(CAIRN_FORTRAN "Build the Fortran module"
  "no Fortran compiler was found: set CMAKE_Fortran_COMPILER" CMAKE_Fortran_COMPILER)
if(NOT CAIRN_FORTRAN)
  return()
endif()
enable_language(Fortran)

file(GLOB parts CONFIGURE_DEPENDS *.inc)
set_source_files_properties(cairn.f90 PROPERTIES OBJECT_DEPENDS "${parts}")
set(sources cairn.f90)
if(CAIRN_MPI)
  list(APPEND sources cairn_mpi.f90)
endif()
set(built_modules ${CMAKE_CURRENT_BINARY_DIR}/modules)
set(installed_modules ${CMAKE_INSTALL_INCLUDEDIR}/cairn/fortran)

add_library(cairn_fortran SHARED ${sources})
add_library(Cairn::fortran ALIAS cairn_fortran)
target_link_libraries(cairn_fortran PUBLIC Cairn::cairn)
target_include_directories(cairn_fortran INTERFACE $<BUILD_INTERFACE:${built_modules}>)
target_compile_options(cairn_fortran PRIVATE "$<$<Fortran_COMPILER_ID:GNU>:${CAIRN_WARNINGS};-Wpedantic;-std=f2008>")
set_target_properties(cairn_fortran PROPERTIES Fortran_MODULE_DIRECTORY ${built_modules} EXPORT_NAME fortran
                      EXPORT_COMPILE_COMMANDS OFF VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      INSTALL_RPATH $ORIGIN)

install(TARGETS cairn_fortran EXPORT Cairn INCLUDES DESTINATION ${installed_modules})
install(DIRECTORY ${built_modules}/ DESTINATION ${installed_modules})
install(FILES ${sources} ${parts} DESTINATION ${installed_modules})
file(RELATIVE_PATH pkgconfig_to_modules ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR}/cairn/fortran)
configure_file(cairn-fortran.pc.in cairn-fortran.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cairn-fortran.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
