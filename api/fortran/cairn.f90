! Cairn for Fortran 2008. Each function does what its namesake in cairn.h does, and returns the same status.
! Indices count from 1, arrays lie in host memory and give their own sizes, and strings lose their trailing blanks.
module cairn
  use, intrinsic :: iso_c_binding
  implicit none
  private

  integer, parameter, public :: CAIRN_SUCCESS = 0, CAIRN_NOT_CONVERGED = 1, CAIRN_INVALID_INPUT = 2, &
                                CAIRN_OUT_OF_MEMORY = 3, CAIRN_DEVICE_ERROR = 4, CAIRN_TOO_LARGE = 5, &
                                CAIRN_FILE_ERROR = 6, CAIRN_STOPPED = 7, CAIRN_INTERNAL_ERROR = 8
  integer(c_int), parameter :: base = 1, host_memory = 0

  ! `handle` is the pointer that the C API takes, for the calls that this module lacks.
  type, public :: cairn_context
    type(c_ptr) :: handle = c_null_ptr
  end type
  type, public :: cairn_matrix
    type(c_ptr) :: handle = c_null_ptr
    integer(c_int64_t), private :: value_count = 0
  end type
  type, public :: cairn_vector
    type(c_ptr) :: handle = c_null_ptr
    integer(c_int64_t), private :: local_size = 0
  end type
  type, public :: cairn_solver
    type(c_ptr) :: handle = c_null_ptr
  end type

  public :: cairn_version, cairn_status_name, cairn_last_error, cairn_option_count, cairn_option_describe
  public :: cairn_context_create, cairn_context_destroy, cairn_context_set_option, cairn_context_describe, &
            cairn_context_get_statistic
  public :: cairn_matrix_create_csr, cairn_matrix_create_coo, cairn_matrix_read, cairn_matrix_destroy, &
            cairn_matrix_set_values, cairn_matrix_get_size, cairn_matrix_get_csr, cairn_matrix_apply, &
            cairn_matrix_create_complex
  public :: cairn_vector_create, cairn_vector_wrap, cairn_vector_read, cairn_vector_write, cairn_vector_destroy, &
            cairn_vector_set_values, cairn_vector_get_values
  public :: cairn_solver_create, cairn_solver_destroy, cairn_solver_set_option, cairn_solver_get_option, &
            cairn_solver_set_coordinates, cairn_solver_set_near_null_space, cairn_solver_set_components, &
            cairn_solver_set_null_space, cairn_solver_setup, cairn_solver_refresh, cairn_solver_apply, &
            cairn_solver_apply_transposed, cairn_solver_set_input_matrix, cairn_solver_set_input_vectors, &
            cairn_solver_solve, cairn_solver_solve_many, cairn_solver_get_statistic, &
            cairn_solver_get_level_statistic, cairn_solver_dump

  interface cairn_matrix_create_csr
    module procedure create_csr_32, create_csr_64
  end interface
  interface cairn_matrix_create_coo
    module procedure create_coo_32, create_coo_64
  end interface
  interface address
    module procedure address_of_indices, address_of_values
  end interface

  include 'cairn_interfaces.inc'

contains

  include 'cairn_conversions.inc'
  include 'cairn_contexts.inc'
  include 'cairn_matrices.inc'
  include 'cairn_vectors.inc'
  include 'cairn_solvers.inc'

end module
