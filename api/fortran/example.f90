! Each rank assembles a run of rows of -u'' = 2 with u(0) = u(1) = 0. Differences are exact for its solution x (1 - x).
program example
  use, intrinsic :: iso_fortran_env, only: error_unit, real64
  use mpi
  use cairn_mpi
  implicit none

  integer, parameter :: points = 2000
  real(real64), parameter :: h = 1.0_real64/(points + 1)
  integer :: rank, ranks, first, n, i, j, code
  integer, allocatable :: offsets(:), columns(:)
  real(real64), allocatable :: values(:), u(:), position(:)
  type(cairn_context) :: context
  type(cairn_matrix) :: a
  type(cairn_vector) :: b, x
  type(cairn_solver) :: solver

  call MPI_Init(code)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, code)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, code)
  first = points*rank/ranks + 1
  n = points*(rank + 1)/ranks - first + 1

  allocate (offsets(n + 1), columns(3*n), values(3*n), u(n), position(n))
  offsets(1) = 1
  do i = 1, n
    position(i) = (first + i - 1)*h
    offsets(i + 1) = offsets(i)
    do j = max(first + i - 2, 1), min(first + i, points)
      columns(offsets(i + 1)) = j
      values(offsets(i + 1)) = merge(2, -1, j == first + i - 1)
      offsets(i + 1) = offsets(i + 1) + 1
    end do
  end do

  call check(cairn_context_create_mpi('auto', MPI_COMM_WORLD, context))
  call check(cairn_vector_create(context, n, x))
  call check(cairn_vector_create(context, n, b))
  call check(cairn_vector_set_values(b, spread(2*h**2, 1, n)))

  call check(cairn_matrix_create_csr(context, offsets, columns, values, a))
  call check(cairn_solver_create(context, solver))
  call check(cairn_solver_set_option(solver, 'tolerance', '1e-9'))
  call check(cairn_solver_setup(solver, a))
  call check(cairn_solver_solve(solver, b, x))
  call check(cairn_vector_get_values(x, u))

  call cairn_solver_destroy(solver)
  call cairn_vector_destroy(x)
  call cairn_vector_destroy(b)
  call cairn_matrix_destroy(a)
  call cairn_context_destroy(context)
  call MPI_Finalize(code)

  print '(a, i0, a, es8.1)', 'the largest error on rank ', rank, ' is ', maxval(abs(u - position*(1 - position)))
  if (.not. all(abs(u - position*(1 - position)) < 1e-9_real64)) error stop 'the solution is wrong'

contains

  subroutine check(status)
    integer, intent(in) :: status
    if (status == CAIRN_SUCCESS) return
    write (error_unit, '(a)') cairn_last_error()
    error stop
  end subroutine

end program
