# libcairn_hypre_api: a part of hypre's public interface over Cairn's C API. It needs no hypre.

option(CAIRN_HYPRE_API "Build the library that stands in for hypre" ON)
if(NOT CAIRN_HYPRE_API)
  return()
endif()

# libcairn exports its C API alone, so the IJ files and the talk between ranks come from its compiled objects.
set(shared_objects "(io/(ij_reader|text_file|word_reader)|parcsr/partition|utilities/mpi_[a-z_]+)\\.cpp")
if(NOT CAIRN_MPI)
  set(HYPRE_SEQUENTIAL ON)
endif()
set(CAIRN_HYPRE_HAS_CUDA ${CAIRN_CUDA})
set(CAIRN_HYPRE_HAS_HIP ${CAIRN_HIP})
configure_file(include/HYPRE_config.h.in include/HYPRE_config.h)
configure_file(include/HYPREf.h.in include/HYPREf.h COPYONLY) # under its own name, C tools would take it for theirs
set(header_folders ${CMAKE_CURRENT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR}/include)

file(GLOB sources CONFIGURE_DEPENDS *.cpp calls/*.cpp)
list(FILTER sources EXCLUDE REGEX "/gpu_memory\\.cpp$")
add_library(cairn_hypre_api SHARED ${sources}
  "$<FILTER:$<TARGET_OBJECTS:cairn_drivers>,INCLUDE,${shared_objects}>")
add_library(Cairn::hypre_api ALIAS cairn_hypre_api)
target_include_directories(cairn_hypre_api PUBLIC "$<BUILD_INTERFACE:${header_folders}>")
target_link_libraries(cairn_hypre_api PRIVATE cairn_settings Cairn::cairn ZLIB::ZLIB ${CAIRN_MPI_LIBRARY})
target_link_options(cairn_hypre_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                            LINKER:--no-undefined)
set_target_properties(cairn_hypre_api PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                      EXPORT_NAME hypre_api INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)

function(cairn_add_gpu_memory vendor runtime)
  set(name cairn_hypre_api_${vendor})
  add_library(${name} OBJECT gpu_memory.cpp)
  target_compile_definitions(${name} PRIVATE CAIRN_TARGET_${vendor})
  target_link_libraries(${name} PRIVATE cairn_settings ${runtime})
  target_link_libraries(cairn_hypre_api PRIVATE ${name} ${runtime})
endfunction()
if(CAIRN_CUDA)
  cairn_add_gpu_memory(CUDA CUDA::cudart_static)
endif()
if(CAIRN_HIP)
  cairn_add_gpu_memory(HIP ${CAIRN_HIP_LIBRARY})
  target_compile_definitions(cairn_hypre_api_HIP PRIVATE __HIP_PLATFORM_AMD__)
  target_include_directories(cairn_hypre_api_HIP SYSTEM PRIVATE ${CAIRN_HIP_INCLUDE_DIR})
endif()

# The headers have a folder of their own, so that they never hide a real hypre's.
set(include_folder ${CMAKE_INSTALL_INCLUDEDIR}/cairn-hypre-api)
install(TARGETS cairn_hypre_api EXPORT Cairn INCLUDES DESTINATION ${include_folder})
list(TRANSFORM header_folders APPEND /)
install(DIRECTORY ${header_folders} DESTINATION ${include_folder} FILES_MATCHING PATTERN *.h)

configure_file(cairn-hypre-api.pc.in cairn-hypre-api.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cairn-hypre-api.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
