# The extension module, and all that a wheel holds beside the Python files. pip runs this, through pyproject.toml.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(cairn_python NB_SUPPRESS_WARNINGS module.cpp)
target_link_libraries(cairn_python PRIVATE Cairn::cairn cairn_settings ${CAIRN_MPI_LIBRARY})
set_target_properties(cairn_python PROPERTIES OUTPUT_NAME _core INSTALL_RPATH $ORIGIN INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cairn_python LIBRARY DESTINATION cairn)

# A wheel holds no symbolic links, so the file itself gets the name that the loader looks for.
get_target_property(soversion cairn SOVERSION)
set_target_properties(cairn PROPERTIES VERSION ${soversion} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cairn LIBRARY DESTINATION cairn NAMELINK_SKIP)
