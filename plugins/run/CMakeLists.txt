# What takes over BoomerAMG in an unchanged program: libcairn_run.so, which is preloaded, the engine that it loads, and
# both as one archive for a static hypre. None links a hypre, and they serve only the one whose headers they have seen.

set(front_sources hooks.cpp report.cpp)
add_library(cairn_run_objects OBJECT contexts.cpp engine.cpp knowledge.cpp settings.cpp taken.cpp taken_amg.cpp
                                     taken_ams.cpp whole_solve.cpp ../hypre_api/choices.cpp)
target_link_libraries(cairn_run_objects PRIVATE cairn_settings cairn_hypre_headers MPI::MPI_CXX)
set(engine_objects $<TARGET_OBJECTS:cairn_run_objects> $<TARGET_OBJECTS:cairn_hypre_objects>)

cairn_add_plugin(cairn_run_engine ${engine_objects})

list(GET MPI_C_LIBRARIES 0 mpi_library)
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${mpi_library} OUTPUT_VARIABLE mpi_headers ERROR_QUIET)
string(REGEX MATCH "SONAME +([^\n]+)" mpi_soname "${mpi_headers}")

add_library(cairn_run SHARED ${front_sources} preloaded.cpp)
target_link_libraries(cairn_run PRIVATE cairn_settings cairn_hypre_headers ${CMAKE_DL_LIBS})
target_compile_definitions(cairn_run PRIVATE CAIRN_MPI_SONAME="${CMAKE_MATCH_1}"
                                             CAIRN_ENGINE_FILE="$<TARGET_FILE_NAME:cairn_run_engine>")
add_dependencies(cairn_run cairn_run_engine)

add_library(cairn_run_static STATIC ${front_sources} relinked.cpp ${engine_objects} $<TARGET_OBJECTS:cairn_plugin_objects>)
target_link_libraries(cairn_run_static PRIVATE cairn_settings cairn_hypre_headers MPI::MPI_CXX)
target_compile_definitions(cairn_run_static PRIVATE CAIRN_RELINKED)
cairn_hide_symbols(cairn_run cairn_run_objects)
set_target_properties(cairn_run_static PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

# Nothing calls a hook before hypre's archive is read, so one is named as wanted.
set(relink_flags -Wl,-u,__wrap_hypre_BoomerAMGSetup)
foreach(name BoomerAMGSetup BoomerAMGSolve BoomerAMGSolveT BoomerAMGDestroy BoomerAMGDDSetup MaxwellTV_Setup PCGSolve
             GMRESSolve FlexGMRESSolve BiCGSTABSolve AMSSetup AMSSolve AMSDestroy AMESetAMSSolver)
  string(APPEND relink_flags ",--wrap=hypre_${name}")
endforeach()
target_link_options(cairn_run_static INTERFACE ${relink_flags})

install(TARGETS cairn_run cairn_run_engine cairn_run_static)
configure_file(cairn-run.pc.in cairn-run.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cairn-run.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
