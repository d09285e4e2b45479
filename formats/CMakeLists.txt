# Readers of other programs' files. They are no part of libcairn, which must build with few libraries.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "_module\\.cpp$")
# libcairn exports its C API alone, so the readers of text come from its compiled objects.
set(text_objects "io/(text_file|word_reader|ij_reader|matrix_market_header)\\.cpp")
add_library(cairn_formats STATIC EXCLUDE_FROM_ALL ${sources}
                                 "$<FILTER:$<TARGET_OBJECTS:cairn_drivers>,INCLUDE,${text_objects}>")
target_link_libraries(cairn_formats PUBLIC cairn_settings ZLIB::ZLIB ${CMAKE_DL_LIBS})

# The command loads these when a file calls for one. Each is built where pkg-config finds its library.
function(cairn_add_format_module name package)
  pkg_check_modules(${package} QUIET IMPORTED_TARGET ${package})
  if(NOT ${package}_FOUND)
    message(STATUS "${package} was not found, so the command will not read ${name} files")
    return()
  endif()
  add_library(cairn_${name} MODULE ${name}_module.cpp)
  target_link_libraries(cairn_${name} PRIVATE cairn_settings PkgConfig::${package})
  set_target_properties(cairn_${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  add_dependencies(cairn_cli cairn_${name})
  install(TARGETS cairn_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR})
endfunction()

if(CAIRN_PROGRAMS)
  include(GNUInstallDirs)
  find_package(PkgConfig QUIET)
  cairn_add_format_module(zip libzip)
  cairn_add_format_module(matlab matio)
endif()
