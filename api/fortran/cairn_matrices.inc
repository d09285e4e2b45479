! Matrices. Unless `local_columns` is given, a rank owns as many columns as rows.

integer(c_int64_t) function own_columns(local_rows, local_columns)
  integer, intent(in) :: local_rows
  integer, intent(in), optional :: local_columns
  own_columns = local_rows
  if (present(local_columns)) own_columns = local_columns
end function

! The rank has size(offsets) - 1 rows.
integer function create_csr_64(context, offsets, columns, values, matrix, local_columns) result(status)
  type(cairn_context), intent(in) :: context
  integer(c_int64_t), intent(in), target, contiguous :: offsets(:), columns(:)
  real(c_double), intent(in), target, contiguous :: values(:)
  type(cairn_matrix), intent(out) :: matrix
  integer, intent(in), optional :: local_columns
  integer :: local_rows
  interface
    integer(c_int) function c_create_csr(context, local_rows, local_columns, offsets, columns, values, base, memory, &
                                         matrix) bind(c, name='cairn_matrix_create_csr')
      import
      type(c_ptr), value :: context, offsets, columns, values
      integer(c_int64_t), value :: local_rows, local_columns
      integer(c_int), value :: base, memory
      type(c_ptr), intent(inout) :: matrix
    end function
  end interface
  local_rows = max(size(offsets) - 1, 0)
  if (local_rows > 0) matrix%value_count = offsets(local_rows + 1) - base
  status = c_create_csr(context%handle, int(local_rows, c_int64_t), own_columns(local_rows, local_columns), &
                        address(offsets, 1_c_int64_t), address(columns, matrix%value_count), &
                        address(values, matrix%value_count), base, host_memory, matrix%handle)
end function

integer function create_csr_32(context, offsets, columns, values, matrix, local_columns) result(status)
  type(cairn_context), intent(in) :: context
  integer(c_int32_t), intent(in) :: offsets(:), columns(:)
  real(c_double), intent(in), contiguous :: values(:)
  type(cairn_matrix), intent(out) :: matrix
  integer, intent(in), optional :: local_columns
  integer(c_int64_t), allocatable :: wide_offsets(:), wide_columns(:)  ! as temporaries they might fill the stack
  allocate (wide_offsets(size(offsets)), wide_columns(size(columns)))
  wide_offsets(:) = offsets
  wide_columns(:) = columns
  status = create_csr_64(context, wide_offsets, wide_columns, values, matrix, local_columns)
end function

! The three arrays have one size.
integer function create_coo_64(context, local_rows, rows, columns, values, matrix, local_columns) result(status)
  type(cairn_context), intent(in) :: context
  integer, intent(in) :: local_rows
  integer(c_int64_t), intent(in), target, contiguous :: rows(:), columns(:)
  real(c_double), intent(in), target, contiguous :: values(:)
  type(cairn_matrix), intent(out) :: matrix
  integer, intent(in), optional :: local_columns
  integer(c_int64_t) :: count
  interface
    integer(c_int) function c_create_coo(context, local_rows, local_columns, count, rows, columns, values, base, &
                                         memory, matrix) bind(c, name='cairn_matrix_create_coo')
      import
      type(c_ptr), value :: context, rows, columns, values
      integer(c_int64_t), value :: local_rows, local_columns, count
      integer(c_int), value :: base, memory
      type(c_ptr), intent(inout) :: matrix
    end function
  end interface
  count = max(size(rows, kind=c_int64_t), size(columns, kind=c_int64_t), size(values, kind=c_int64_t))
  matrix%value_count = count
  status = c_create_coo(context%handle, int(local_rows, c_int64_t), own_columns(local_rows, local_columns), count, &
                        address(rows, count), address(columns, count), address(values, count), base, host_memory, &
                        matrix%handle)
end function

integer function create_coo_32(context, local_rows, rows, columns, values, matrix, local_columns) result(status)
  type(cairn_context), intent(in) :: context
  integer, intent(in) :: local_rows
  integer(c_int32_t), intent(in) :: rows(:), columns(:)
  real(c_double), intent(in), contiguous :: values(:)
  type(cairn_matrix), intent(out) :: matrix
  integer, intent(in), optional :: local_columns
  integer(c_int64_t), allocatable :: wide_rows(:), wide_columns(:)
  allocate (wide_rows(size(rows)), wide_columns(size(columns)))
  wide_rows(:) = rows
  wide_columns(:) = columns
  status = create_coo_64(context, local_rows, wide_rows, wide_columns, values, matrix, local_columns)
end function

integer function cairn_matrix_read(context, path, block_size, matrix) result(status)
  type(cairn_context), intent(in) :: context
  character(*), intent(in) :: path
  integer, intent(in) :: block_size
  type(cairn_matrix), intent(out) :: matrix
  integer(c_int64_t) :: count
  interface
    integer(c_int) function c_matrix_read(context, path, block_size, matrix) bind(c, name='cairn_matrix_read')
      import
      type(c_ptr), value :: context
      character(kind=c_char), intent(in) :: path(*)
      integer(c_int), value :: block_size
      type(c_ptr), intent(inout) :: matrix
    end function
  end interface
  status = c_matrix_read(context%handle, c_string(path), int(block_size, c_int), matrix%handle)
  if (status == CAIRN_SUCCESS) status = cairn_matrix_get_size(matrix, 'local_nonzeros', count)
  if (status == CAIRN_SUCCESS) matrix%value_count = count
end function

! Its vectors hold a real and an imaginary part in turn.
integer function cairn_matrix_create_complex(real_part, imaginary_part, matrix) result(status)
  type(cairn_matrix), intent(in) :: real_part, imaginary_part
  type(cairn_matrix), intent(out) :: matrix
  integer(c_int64_t) :: count
  interface
    integer(c_int) function c_create_complex(real_part, imaginary_part, matrix) &
        bind(c, name='cairn_matrix_create_complex')
      import
      type(c_ptr), value :: real_part, imaginary_part
      type(c_ptr), intent(inout) :: matrix
    end function
  end interface
  status = c_create_complex(real_part%handle, imaginary_part%handle, matrix%handle)
  if (status == CAIRN_SUCCESS) status = cairn_matrix_get_size(matrix, 'local_nonzeros', count)
  if (status == CAIRN_SUCCESS) matrix%value_count = count
end function

subroutine cairn_matrix_destroy(matrix)
  type(cairn_matrix), intent(inout) :: matrix
  call c_matrix_destroy(matrix%handle)
  matrix%handle = c_null_ptr
end subroutine

integer function cairn_matrix_set_values(matrix, values) result(status)
  type(cairn_matrix), intent(in) :: matrix
  real(c_double), intent(in), target, contiguous :: values(:)
  status = c_matrix_set_values(matrix%handle, address(values, matrix%value_count), host_memory)
end function

! "first_row" and "first_column" count from 1.
integer function cairn_matrix_get_size(matrix, name, size) result(status)
  type(cairn_matrix), intent(in) :: matrix
  character(*), intent(in) :: name
  integer(c_int64_t), intent(out) :: size
  interface
    integer(c_int) function c_matrix_get_size(matrix, name, size) bind(c, name='cairn_matrix_get_size')
      import
      type(c_ptr), value :: matrix
      character(kind=c_char), intent(in) :: name(*)
      integer(c_int64_t), intent(inout) :: size
    end function
  end interface
  size = 0
  status = c_matrix_get_size(matrix%handle, c_string(name), size)
  if (name == 'first_row' .or. name == 'first_column') size = size + base
end function

! Allocates the three arrays.
integer function cairn_matrix_get_csr(matrix, offsets, columns, values) result(status)
  type(cairn_matrix), intent(in) :: matrix
  integer(c_int64_t), allocatable, intent(out) :: offsets(:), columns(:)
  real(c_double), allocatable, intent(out) :: values(:)
  integer(c_int64_t) :: local_rows, count
  interface
    integer(c_int) function c_get_csr(matrix, offsets, columns, values, base, memory) &
        bind(c, name='cairn_matrix_get_csr')
      import
      type(c_ptr), value :: matrix
      integer(c_int64_t), intent(out) :: offsets(*), columns(*)
      real(c_double), intent(out) :: values(*)
      integer(c_int), value :: base, memory
    end function
  end interface
  status = cairn_matrix_get_size(matrix, 'local_rows', local_rows)
  if (status == CAIRN_SUCCESS) status = cairn_matrix_get_size(matrix, 'local_nonzeros', count)
  if (status /= CAIRN_SUCCESS) return
  allocate (offsets(local_rows + 1), columns(count), values(count))
  status = c_get_csr(matrix%handle, offsets, columns, values, base, host_memory)
end function

integer function cairn_matrix_apply(matrix, x, y) result(status)
  type(cairn_matrix), intent(in) :: matrix
  type(cairn_vector), intent(in) :: x, y
  status = c_matrix_apply(matrix%handle, x%handle, y%handle)
end function
