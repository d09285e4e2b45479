# The plugins and the Fortran module. Each makes its target only where it finds its package, and then gets its tests.

macro(cairn_add_optional target folder test_folder)
  add_subdirectory(${folder})
  if(BUILD_TESTING AND TARGET ${target})
    add_subdirectory(${test_folder})
  endif()
endmacro()

cairn_add_optional(cairn_fortran api/fortran tests/fortran)
cairn_add_optional(cairn_hypre_api plugins/hypre_api tests/plugins/hypre_api)
if(CAIRN_MPI)
  cairn_add_optional(cairn_hypre plugins/hypre tests/plugins/hypre)
  cairn_add_optional(cairn_petsc plugins/petsc tests/plugins/petsc)
endif()
