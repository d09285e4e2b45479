# The plugins and the Fortran module. Each makes its target only where it finds its package, and then gets its tests.

# An option that is on where all the variables after `lack` are true. Forced on elsewhere, it is an error.
function(cairn_option_where_found name help lack)
  set(found ON)
  foreach(variable IN LISTS ARGN)
    if(NOT ${variable})
      set(found OFF)
    endif()
  endforeach()
  option(${name} "${help}" ${found})
  if(${name} AND NOT found)
    message(FATAL_ERROR "${name} is on, but ${lack}")
  endif()
endfunction()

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
