! Calls every function of the module, since no compiler compares its interfaces with the C headers.
program module_test
  use, intrinsic :: iso_c_binding, only: c_loc
  use, intrinsic :: iso_fortran_env, only: int64
  use checks
  implicit none

  integer, parameter :: n = 300

  call ok(cairn_context_create('host   ', context))
  call test_strings()
  call test_matrices()
  call test_short_arrays()
  call test_solves()
  call test_hints()
  call test_parts()
  call test_files()
  call cairn_context_destroy(context)
  call cairn_context_destroy(context)

contains

  ! A chain of n nodes, assembled link by link, with `ground` added to the diagonal.
  subroutine make_chain(ground, matrix, values)
    real(real64), intent(in) :: ground
    type(cairn_matrix), intent(out) :: matrix
    real(real64), allocatable, intent(out) :: values(:)
    integer :: i
    allocate (values(5*n - 4))
    values(:) = [real(real64) :: ([1, -1, -1, 1], i=1, n - 1), (ground, i=1, n)]
    call ok(cairn_matrix_create_coo(context, n, [([i, i, i + 1, i + 1], i=1, n - 1), (i, i=1, n)], &
                                    [([i, i + 1, i, i + 1], i=1, n - 1), (i, i=1, n)], values, matrix))
  end subroutine

  ! An eigenvector of the chain, with a sum of zero, for the eigenvalue ground + stiffness(k).
  function mode(k)
    integer, intent(in) :: k
    real(real64) :: mode(n)
    integer :: i
    mode = [(cos(acos(-1.0_real64)*k*(i - 0.5_real64)/n), i=1, n)]
  end function

  real(real64) function stiffness(k)
    integer, intent(in) :: k
    stiffness = 2 - 2*cos(acos(-1.0_real64)*k/n)
  end function

  subroutine test_strings()
    character(:), allocatable :: text
    character(32) :: padded
    type(cairn_solver) :: solver
    real(real64) :: ranks
    call expect(verify(cairn_version(), '0123456789.') == 0, 'a version of digits')
    call expect(index(cairn_version(), '.') > 1, 'a version with a point')
    call expect(cairn_status_name(CAIRN_NOT_CONVERGED) == 'not_converged', 'the name of a status')
    call expect(cairn_status_name(CAIRN_INTERNAL_ERROR) == 'internal_error', 'the name of the last status')
    call ok(cairn_option_describe(1, 'name', text))
    call expect(text == 'krylov', 'the first option')
    call ok(cairn_option_describe(cairn_option_count(), 'help', text))
    call refused(cairn_option_describe(cairn_option_count() + 1, 'help', text), 'there is no option')
    call expect(len(text) == 0, 'no text after a failure')
    call ok(cairn_context_describe(context, 'backend', text))
    call expect(text == 'host', 'the host back end')
    call ok(cairn_context_get_statistic(context, 'ranks', ranks))
    call expect(nint(ranks) == 1, 'one rank')

    call ok(cairn_context_set_option(context, 'tolerance', '1e-11'))
    call ok(cairn_solver_create(context, solver))
    padded = 'chebyshev'
    call ok(cairn_solver_set_option(solver, 'smoother', padded))
    call expect_option(solver, 'smoother', 'chebyshev')
    call expect_option(solver, 'tolerance', '1e-11')
    call cairn_solver_destroy(solver)
    call refused(cairn_solver_refresh(solver), '''solver'' is null')
  end subroutine

  subroutine test_matrices()
    type(cairn_matrix) :: a(4)
    type(cairn_vector) :: x, y
    real(real64), parameter :: entries(3) = [3, 1, 2]
    integer, parameter :: starts(3) = [1, 3, 4], in_row(3) = [1, 1, 2], in_column(3) = [3, 1, 2]
    real(real64), allocatable :: values(:)
    real(real64), target :: wrapped(2)
    real(real64) :: strided(6)
    integer(int64), allocatable :: offsets(:), columns(:)
    integer(int64) :: number
    integer :: k
    call ok(cairn_matrix_create_csr(context, starts, in_column, entries, a(1), local_columns=3))
    call ok(cairn_matrix_create_csr(context, int(starts, int64), int(in_column, int64), entries, a(2), 3))
    call ok(cairn_matrix_create_coo(context, 2, in_row, in_column, entries, a(3), 3))
    call ok(cairn_matrix_create_coo(context, 2, int(in_row, int64), int(in_column, int64), entries, a(4), 3))
    strided = [1, 0, 10, 0, 100, 0]
    x = vector_of(strided(::2))
    call ok(cairn_vector_wrap(context, 2, c_loc(wrapped), y))
    do k = 1, size(a)
      wrapped = 0
      call ok(cairn_matrix_apply(a(k), x, y))
      call expect(all(nint(wrapped) == [301, 20]), 'the product')
      call ok(cairn_matrix_get_csr(a(k), offsets, columns, values))
      call expect(all([offsets, columns, nint(values, int64)] == [1, 3, 4, 1, 3, 2, 1, 3, 2]), 'sorted rows')
    end do
    call ok(cairn_vector_get_values(y, strided(2::2)))
    call expect(all(nint(strided) == [1, 301, 10, 20, 100, 0]), 'a section filled, and nothing else')
    call ok(cairn_matrix_get_size(a(1), 'first_row', number))
    call expect(number == 1, 'rows that count from 1')
    call cairn_matrix_destroy(a(1))
    call refused(cairn_matrix_create_csr(context, [1, 2], [0], entries, a(1)), 'counting from 1')
    call cairn_vector_destroy(y)
    call refused(cairn_matrix_apply(a(2), x, y), '''y'' is null')
  end subroutine

  subroutine test_short_arrays()
    type(cairn_matrix) :: a
    real(real64) :: two(2) = 1
    real(real64), allocatable :: values(:)
    call refused(cairn_matrix_create_csr(context, [1, 3, 4], [1, 2, 2], two, a), 'is too short: it must hold 3')
    call refused(cairn_matrix_create_csr(context, [1, 2, 3], [1], two, a), '''columns'' is too short')
    call refused(cairn_matrix_create_coo(context, 2, [1], [1, 2], two, a), '''rows'' is too short')
    call refused(cairn_matrix_create_coo(context, 2, [1, 2], [1, 2], two(:1), a), '''values'' is too short')
    call make_chain(1.0_real64, a, values)
    call refused(cairn_matrix_set_values(a, values(2:)), 'too short')
    call refused(cairn_vector_set_values(vector_of(mode(1)), two), 'too short')
    call refused(cairn_vector_get_values(vector_of(mode(1)), two), 'too short')
  end subroutine

  subroutine test_solves()
    type(cairn_matrix) :: a
    type(cairn_solver) :: solver
    type(cairn_vector) :: b(2), x(2)
    real(real64), allocatable :: values(:)
    real(real64) :: number
    call make_chain(0.1_real64, a, values)
    b = [vector_of(mode(3)), vector_of(mode(40))]
    x = [vector_of(0*mode(1)), vector_of(0*mode(1))]
    call ok(cairn_solver_create(context, solver))
    call ok(cairn_solver_setup(solver, a))
    call ok(cairn_solver_solve_many(solver, b, x))
    call expect_values(x(1), mode(3)/(0.1_real64 + stiffness(3)), 'the first solution')
    call expect_values(x(2), mode(40)/(0.1_real64 + stiffness(40)), 'the second solution')
    call refused(cairn_solver_solve_many(solver, b, x(:1)), 'x[1]')
    call ok(cairn_solver_get_level_statistic(solver, 0, 'rows', number))
    call expect(nint(number) == n, 'the finest level''s rows')

    call ok(cairn_solver_set_option(solver, 'preconditioner', 'ilu'))  ! exact for a chain
    call ok(cairn_solver_setup(solver, a))
    call ok(cairn_matrix_set_values(a, 2*values))
    call ok(cairn_solver_refresh(solver))
    call ok(cairn_solver_apply(solver, b(2), x(1)))
    call expect_values(x(1), mode(40)/(0.1_real64 + stiffness(40))/2, 'the inverse of the new values')
    call ok(cairn_solver_apply_transposed(solver, b(2), x(1)))
    call expect_values(x(1), mode(40)/(0.1_real64 + stiffness(40))/2, 'the transposed inverse')

    call ok(cairn_solver_set_option(solver, 'max_iterations', '0'))
    call expect(cairn_solver_solve(solver, b(2), x(2)) == CAIRN_NOT_CONVERGED, 'no convergence')
    call ok(cairn_solver_get_statistic(solver, 'residual', number))
    call expect(abs(number - 1) < 1e-9_real64, 'the residual of a solution that is twice too large')
  end subroutine

  subroutine test_hints()
    type(cairn_matrix) :: a
    type(cairn_solver) :: solver
    type(cairn_vector) :: x
    real(real64), allocatable :: values(:)
    integer :: i
    call make_chain(0.0_real64, a, values)
    call ok(cairn_solver_create(context, solver))
    call ok(cairn_solver_set_null_space(solver, [vector_of(mode(0))]))
    call ok(cairn_solver_set_near_null_space(solver, [vector_of(mode(0))]))
    call ok(cairn_solver_setup(solver, a))
    call expect_option(solver, 'coarsening', 'aggregation')
    x = vector_of(mode(0))
    call ok(cairn_solver_solve(solver, vector_of(stiffness(40)*mode(40)), x))
    call expect_values(x, mode(40), 'the solution without a constant')

    call ok(cairn_solver_set_near_null_space(solver, [cairn_vector ::]))
    call ok(cairn_solver_set_coordinates(solver, reshape(mode(1), [3, n/3])))
    call refused(cairn_solver_setup(solver, a), 'coordinates for 100 rows')
    call refused(cairn_solver_set_components(solver, [(merge(64, 0, i == 8), i=1, n)]), 'component of row 7')
  end subroutine

  subroutine test_parts()
    type(cairn_matrix) :: a, identity, doubled
    type(cairn_solver) :: solver
    type(cairn_vector) :: x
    real(real64), allocatable :: values(:)
    integer :: i
    call make_chain(0.5_real64, a, values)
    call ok(cairn_matrix_create_coo(context, n, [(i, i=1, n)], [(i, i=1, n)], mode(0), identity))
    call ok(cairn_solver_create(context, solver))
    call ok(cairn_solver_set_input_matrix(solver, 'subspace  ', identity))
    call ok(cairn_solver_set_input_vectors(solver, 'coarse.near_null_space', [vector_of(mode(0))]))
    call ok(cairn_solver_setup(solver, a))
    call expect_option(solver, 'coarse.coarsening', 'aggregation')
    call ok(cairn_solver_set_input_matrix(solver, 'subspace'))
    call ok(cairn_solver_set_input_vectors(solver, 'coarse.near_null_space', [cairn_vector ::]))

    ! (A + i) m = (lambda + i) m for an eigenvector m.
    call ok(cairn_matrix_create_complex(a, identity, doubled))
    call ok(cairn_solver_setup(solver, doubled))
    call expect_option(solver, 'preconditioner', 'complex')
    values = mode(3)
    x = vector_of([(0.0_real64, i=1, 2*n)])
    call ok(cairn_solver_solve(solver, vector_of([([0.5_real64 + stiffness(3), 1.0_real64]*values(i), i=1, n)]), x))
    call expect_values(x, [([values(i), 0.0_real64], i=1, n)], 'the complex solution')
  end subroutine

  subroutine test_files()
    character(*), parameter :: folder = 'dumped_from_fortran'
    type(cairn_matrix) :: a, copy
    type(cairn_solver) :: solver
    type(cairn_vector) :: x, y, none
    real(real64), allocatable :: values(:)
    call execute_command_line('rm -rf '//folder)
    call make_chain(0.5_real64, a, values)
    call ok(cairn_solver_create(context, solver))
    call ok(cairn_solver_dump(solver, a, vector_of(mode(2)), none, folder//'  '))
    call ok(cairn_vector_write(vector_of(mode(9)), folder//'/mode.mtx'))
    call ok(cairn_vector_read(context, folder//'/mode.mtx', n, x))
    call ok(cairn_matrix_read(context, folder//'/A', 0, copy))
    y = vector_of(mode(0))
    call ok(cairn_matrix_apply(copy, x, y))
    call expect_values(y, (0.5_real64 + stiffness(9))*mode(9), 'the product of what was read')
    call refused(cairn_matrix_set_values(copy, values(:3*n - 3)), 'it must hold 898')
    call expect(cairn_matrix_read(context, folder//'/none.mtx', 0, a) == CAIRN_FILE_ERROR, 'a file error')
  end subroutine

end program
