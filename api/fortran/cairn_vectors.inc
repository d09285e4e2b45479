! Vectors. An array may be longer than a vector, as one with ghost cells is; only its start is used.

integer function cairn_vector_create(context, local_size, vector) result(status)
  type(cairn_context), intent(in) :: context
  integer, intent(in) :: local_size
  type(cairn_vector), intent(out) :: vector
  interface
    integer(c_int) function c_vector_create(context, local_size, vector) bind(c, name='cairn_vector_create')
      import
      type(c_ptr), value :: context
      integer(c_int64_t), value :: local_size
      type(c_ptr), intent(inout) :: vector
    end function
  end interface
  vector%local_size = local_size
  status = c_vector_create(context%handle, vector%local_size, vector%handle)
end function

! `values` is the address of an array in the back end's memory, such as c_loc gives within OpenACC's host_data.
integer function cairn_vector_wrap(context, local_size, values, vector) result(status)
  type(cairn_context), intent(in) :: context
  integer, intent(in) :: local_size
  type(c_ptr), intent(in) :: values
  type(cairn_vector), intent(out) :: vector
  interface
    integer(c_int) function c_vector_wrap(context, local_size, values, vector) bind(c, name='cairn_vector_wrap')
      import
      type(c_ptr), value :: context, values
      integer(c_int64_t), value :: local_size
      type(c_ptr), intent(inout) :: vector
    end function
  end interface
  vector%local_size = local_size
  status = c_vector_wrap(context%handle, vector%local_size, values, vector%handle)
end function

integer function cairn_vector_read(context, path, local_size, vector) result(status)
  type(cairn_context), intent(in) :: context
  character(*), intent(in) :: path
  integer, intent(in) :: local_size
  type(cairn_vector), intent(out) :: vector
  interface
    integer(c_int) function c_vector_read(context, path, local_size, vector) bind(c, name='cairn_vector_read')
      import
      type(c_ptr), value :: context
      character(kind=c_char), intent(in) :: path(*)
      integer(c_int64_t), value :: local_size
      type(c_ptr), intent(inout) :: vector
    end function
  end interface
  vector%local_size = local_size
  status = c_vector_read(context%handle, c_string(path), vector%local_size, vector%handle)
end function

integer function cairn_vector_write(vector, path) result(status)
  type(cairn_vector), intent(in) :: vector
  character(*), intent(in) :: path
  interface
    integer(c_int) function c_vector_write(vector, path) bind(c, name='cairn_vector_write')
      import
      type(c_ptr), value :: vector
      character(kind=c_char), intent(in) :: path(*)
    end function
  end interface
  status = c_vector_write(vector%handle, c_string(path))
end function

subroutine cairn_vector_destroy(vector)
  type(cairn_vector), intent(inout) :: vector
  call c_vector_destroy(vector%handle)
  vector%handle = c_null_ptr
end subroutine

integer function cairn_vector_set_values(vector, values) result(status)
  type(cairn_vector), intent(in) :: vector
  real(c_double), intent(in), target, contiguous :: values(:)
  status = c_vector_set_values(vector%handle, address(values, vector%local_size), host_memory)
end function

integer function cairn_vector_get_values(vector, values) result(status)
  type(cairn_vector), intent(in) :: vector
  real(c_double), intent(inout), target, contiguous :: values(:)
  status = c_vector_get_values(vector%handle, address(values, vector%local_size), host_memory)
end function
