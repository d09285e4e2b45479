! Statuses, options and contexts.

function cairn_version() result(text)
  character(:), allocatable :: text
  call copy_string(c_version(), text)
end function

function cairn_status_name(status) result(text)
  integer, intent(in) :: status
  character(:), allocatable :: text
  interface
    type(c_ptr) function c_status_name(status) bind(c, name='cairn_status_name')
      import
      integer(c_int), value :: status
    end function
  end interface
  call copy_string(c_status_name(int(status, c_int)), text)
end function

function cairn_last_error() result(text)
  character(:), allocatable :: text
  call copy_string(c_last_error(), text)
  call reword_null_array(text)
end function

integer function cairn_option_count() result(count)
  interface
    integer(c_int) function c_option_count() bind(c, name='cairn_option_count')
      import
    end function
  end interface
  count = c_option_count()
end function

! `position` goes from 1 to cairn_option_count().
integer function cairn_option_describe(position, field, text) result(status)
  integer, intent(in) :: position
  character(*), intent(in) :: field
  character(:), allocatable, intent(out) :: text
  type(c_ptr) :: string
  interface
    integer(c_int) function c_option_describe(position, field, text) bind(c, name='cairn_option_describe')
      import
      integer(c_int), value :: position
      character(kind=c_char), intent(in) :: field(*)
      type(c_ptr), intent(inout) :: text
    end function
  end interface
  string = c_null_ptr
  status = c_option_describe(int(position - 1, c_int), c_string(field), string)
  call copy_string(string, text)
end function

integer function cairn_context_create(backend, context) result(status)
  character(*), intent(in) :: backend
  type(cairn_context), intent(out) :: context
  interface
    integer(c_int) function c_context_create(backend, context) bind(c, name='cairn_context_create')
      import
      character(kind=c_char), intent(in) :: backend(*)
      type(c_ptr), intent(inout) :: context
    end function
  end interface
  status = c_context_create(c_string(backend), context%handle)
end function

subroutine cairn_context_destroy(context)
  type(cairn_context), intent(inout) :: context
  call c_context_destroy(context%handle)
  context%handle = c_null_ptr
end subroutine

integer function cairn_context_set_option(context, name, value) result(status)
  type(cairn_context), intent(in) :: context
  character(*), intent(in) :: name, value
  status = c_context_set_option(context%handle, c_string(name), c_string(value))
end function

integer function cairn_context_describe(context, field, text) result(status)
  type(cairn_context), intent(in) :: context
  character(*), intent(in) :: field
  character(:), allocatable, intent(out) :: text
  type(c_ptr) :: string
  string = c_null_ptr
  status = c_context_describe(context%handle, c_string(field), string)
  call copy_string(string, text)
end function

integer function cairn_context_get_statistic(context, name, value) result(status)
  type(cairn_context), intent(in) :: context
  character(*), intent(in) :: name
  real(c_double), intent(out) :: value
  status = c_context_get_statistic(context%handle, c_string(name), value)
end function
