! Solvers.

integer function cairn_solver_create(context, solver) result(status)
  type(cairn_context), intent(in) :: context
  type(cairn_solver), intent(out) :: solver
  interface
    integer(c_int) function c_solver_create(context, solver) bind(c, name='cairn_solver_create')
      import
      type(c_ptr), value :: context
      type(c_ptr), intent(inout) :: solver
    end function
  end interface
  status = c_solver_create(context%handle, solver%handle)
end function

subroutine cairn_solver_destroy(solver)
  type(cairn_solver), intent(inout) :: solver
  call c_solver_destroy(solver%handle)
  solver%handle = c_null_ptr
end subroutine

integer function cairn_solver_set_option(solver, name, value) result(status)
  type(cairn_solver), intent(in) :: solver
  character(*), intent(in) :: name, value
  status = c_solver_set_option(solver%handle, c_string(name), c_string(value))
end function

integer function cairn_solver_get_option(solver, name, value) result(status)
  type(cairn_solver), intent(in) :: solver
  character(*), intent(in) :: name
  character(:), allocatable, intent(out) :: value
  type(c_ptr) :: string
  string = c_null_ptr
  status = c_solver_get_option(solver%handle, c_string(name), string)
  call copy_string(string, value)
end function

! coordinates(:, i) is the position of this rank's node i.
integer function cairn_solver_set_coordinates(solver, coordinates) result(status)
  type(cairn_solver), intent(in) :: solver
  real(c_double), intent(in) :: coordinates(:, :)
  interface
    integer(c_int) function c_set_coordinates(solver, dimensions, local_nodes, coordinates, memory) &
        bind(c, name='cairn_solver_set_coordinates')
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: dimensions, memory
      integer(c_int64_t), value :: local_nodes
      real(c_double), intent(in) :: coordinates(*)
    end function
  end interface
  status = c_set_coordinates(solver%handle, size(coordinates, 1, c_int), size(coordinates, 2, c_int64_t), &
                             coordinates, host_memory)
end function

! The kinds are labels from 0 to 63, as in C.
integer function cairn_solver_set_components(solver, components) result(status)
  type(cairn_solver), intent(in) :: solver
  integer(c_int), intent(in) :: components(:)
  interface
    integer(c_int) function c_set_components(solver, local_rows, components, memory) &
        bind(c, name='cairn_solver_set_components')
      import
      type(c_ptr), value :: solver
      integer(c_int64_t), value :: local_rows
      integer(c_int), intent(in) :: components(*)
      integer(c_int), value :: memory
    end function
  end interface
  status = c_set_components(solver%handle, size(components, kind=c_int64_t), components, host_memory)
end function

integer function cairn_solver_set_near_null_space(solver, vectors) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_vector), intent(in) :: vectors(:)
  status = c_solver_set_near_null_space(solver%handle, size(vectors, kind=c_int), handles_of(vectors, size(vectors)))
end function

! Without a matrix, or with no vectors, these undo the input.
integer function cairn_solver_set_input_matrix(solver, name, matrix) result(status)
  type(cairn_solver), intent(in) :: solver
  character(*), intent(in) :: name
  type(cairn_matrix), intent(in), optional :: matrix
  type(c_ptr) :: handle
  interface
    integer(c_int) function c_set_input_matrix(solver, name, matrix) bind(c, name='cairn_solver_set_input_matrix')
      import
      type(c_ptr), value :: solver, matrix
      character(kind=c_char), intent(in) :: name(*)
    end function
  end interface
  handle = c_null_ptr
  if (present(matrix)) handle = matrix%handle
  status = c_set_input_matrix(solver%handle, c_string(name), handle)
end function

integer function cairn_solver_set_input_vectors(solver, name, vectors) result(status)
  type(cairn_solver), intent(in) :: solver
  character(*), intent(in) :: name
  type(cairn_vector), intent(in) :: vectors(:)
  interface
    integer(c_int) function c_set_input_vectors(solver, name, count, vectors) &
        bind(c, name='cairn_solver_set_input_vectors')
      import
      type(c_ptr), value :: solver
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int), value :: count
      type(c_ptr), intent(in) :: vectors(*)
    end function
  end interface
  status = c_set_input_vectors(solver%handle, c_string(name), size(vectors, kind=c_int), &
                               handles_of(vectors, size(vectors)))
end function

integer function cairn_solver_set_null_space(solver, vectors) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_vector), intent(in) :: vectors(:)
  status = c_solver_set_null_space(solver%handle, size(vectors, kind=c_int), handles_of(vectors, size(vectors)))
end function

integer function cairn_solver_setup(solver, matrix) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_matrix), intent(in) :: matrix
  interface
    integer(c_int) function c_solver_setup(solver, matrix) bind(c, name='cairn_solver_setup')
      import
      type(c_ptr), value :: solver, matrix
    end function
  end interface
  status = c_solver_setup(solver%handle, matrix%handle)
end function

integer function cairn_solver_refresh(solver) result(status)
  type(cairn_solver), intent(in) :: solver
  interface
    integer(c_int) function c_solver_refresh(solver) bind(c, name='cairn_solver_refresh')
      import
      type(c_ptr), value :: solver
    end function
  end interface
  status = c_solver_refresh(solver%handle)
end function

integer function cairn_solver_apply(solver, r, z) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_vector), intent(in) :: r, z
  status = c_solver_apply(solver%handle, r%handle, z%handle)
end function

integer function cairn_solver_apply_transposed(solver, r, z) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_vector), intent(in) :: r, z
  status = c_solver_apply_transposed(solver%handle, r%handle, z%handle)
end function

integer function cairn_solver_solve(solver, b, x) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_vector), intent(in) :: b, x
  status = c_solver_solve(solver%handle, b%handle, x%handle)
end function

! b and x have one size.
integer function cairn_solver_solve_many(solver, b, x) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_vector), intent(in) :: b(:), x(:)
  integer :: count
  interface
    integer(c_int) function c_solve_many(solver, count, b, x) bind(c, name='cairn_solver_solve_many')
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: count
      type(c_ptr), intent(in) :: b(*), x(*)
    end function
  end interface
  count = max(size(b), size(x))
  status = c_solve_many(solver%handle, int(count, c_int), handles_of(b, count), handles_of(x, count))
end function

integer function cairn_solver_get_statistic(solver, name, value) result(status)
  type(cairn_solver), intent(in) :: solver
  character(*), intent(in) :: name
  real(c_double), intent(out) :: value
  status = c_solver_get_statistic(solver%handle, c_string(name), value)
end function

! Level 0 is the finest, as in C and in the library's messages.
integer function cairn_solver_get_level_statistic(solver, level, name, value) result(status)
  type(cairn_solver), intent(in) :: solver
  integer, intent(in) :: level
  character(*), intent(in) :: name
  real(c_double), intent(out) :: value
  interface
    integer(c_int) function c_get_level_statistic(solver, level, name, number) &
        bind(c, name='cairn_solver_get_level_statistic')
      import
      type(c_ptr), value :: solver
      integer(c_int), value :: level
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), intent(out) :: number
    end function
  end interface
  status = c_get_level_statistic(solver%handle, int(level, c_int), c_string(name), value)
end function

! To leave b or x out, pass a vector that was never created.
integer function cairn_solver_dump(solver, matrix, b, x, folder) result(status)
  type(cairn_solver), intent(in) :: solver
  type(cairn_matrix), intent(in) :: matrix
  type(cairn_vector), intent(in) :: b, x
  character(*), intent(in) :: folder
  interface
    integer(c_int) function c_solver_dump(solver, matrix, b, x, folder) bind(c, name='cairn_solver_dump')
      import
      type(c_ptr), value :: solver, matrix, b, x
      character(kind=c_char), intent(in) :: folder(*)
    end function
  end interface
  status = c_solver_dump(solver%handle, matrix%handle, b%handle, x%handle, c_string(folder))
end function
