# libcairn_petsc.so, which PETSc loads at run time. It serves only the PETSc that it was built against.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(PETSC QUIET IMPORTED_TARGET GLOBAL PETSc>=3.18)
endif()
cairn_option_where_found(CAIRN_PETSC "Build the preconditioner for PETSc"
  "pkg-config found no PETSc 3.18 or later: add it to PKG_CONFIG_PATH" PETSC_FOUND)
if(NOT CAIRN_PETSC)
  return()
endif()

include(../common/plugin.cmake)
cairn_add_plugin(cairn_petsc ksp_cairn.cpp operators.cpp pc_cairn.cpp register.cpp report.cpp
                             ../run/settings.cpp)
target_link_libraries(cairn_petsc PRIVATE PkgConfig::PETSC)
# PetscFinalize closes the library, while OpenMP's threads and a GPU's runtime still run code that came with it.
target_link_options(cairn_petsc PRIVATE LINKER:-z,nodelete)

install(TARGETS cairn_petsc)
