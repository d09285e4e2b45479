! The shapes that several C functions share. The others stand beside their one caller.
abstract interface
  type(c_ptr) function text_getter() bind(c)
    import
  end function

  subroutine destroyer(handle) bind(c)
    import
    type(c_ptr), value :: handle
  end subroutine

  integer(c_int) function option_setter(handle, name, text) bind(c)
    import
    type(c_ptr), value :: handle
    character(kind=c_char), intent(in) :: name(*), text(*)
  end function

  integer(c_int) function named_text_getter(handle, name, text) bind(c)
    import
    type(c_ptr), value :: handle
    character(kind=c_char), intent(in) :: name(*)
    type(c_ptr), intent(inout) :: text
  end function

  integer(c_int) function statistic_getter(handle, name, number) bind(c)
    import
    type(c_ptr), value :: handle
    character(kind=c_char), intent(in) :: name(*)
    real(c_double), intent(out) :: number
  end function

  integer(c_int) function value_copier(handle, values, memory) bind(c)
    import
    type(c_ptr), value :: handle, values
    integer(c_int), value :: memory
  end function

  integer(c_int) function vector_mapper(handle, input, output) bind(c)
    import
    type(c_ptr), value :: handle, input, output
  end function

  integer(c_int) function space_setter(solver, count, vectors) bind(c)
    import
    type(c_ptr), value :: solver
    integer(c_int), value :: count
    type(c_ptr), intent(in) :: vectors(*)
  end function
end interface

procedure(text_getter), bind(c, name='cairn_version') :: c_version
procedure(text_getter), bind(c, name='cairn_last_error') :: c_last_error
procedure(destroyer), bind(c, name='cairn_context_destroy') :: c_context_destroy
procedure(destroyer), bind(c, name='cairn_matrix_destroy') :: c_matrix_destroy
procedure(destroyer), bind(c, name='cairn_vector_destroy') :: c_vector_destroy
procedure(destroyer), bind(c, name='cairn_solver_destroy') :: c_solver_destroy
procedure(option_setter), bind(c, name='cairn_context_set_option') :: c_context_set_option
procedure(option_setter), bind(c, name='cairn_solver_set_option') :: c_solver_set_option
procedure(named_text_getter), bind(c, name='cairn_context_describe') :: c_context_describe
procedure(named_text_getter), bind(c, name='cairn_solver_get_option') :: c_solver_get_option
procedure(statistic_getter), bind(c, name='cairn_context_get_statistic') :: c_context_get_statistic
procedure(statistic_getter), bind(c, name='cairn_solver_get_statistic') :: c_solver_get_statistic
procedure(value_copier), bind(c, name='cairn_matrix_set_values') :: c_matrix_set_values
procedure(value_copier), bind(c, name='cairn_vector_set_values') :: c_vector_set_values
procedure(value_copier), bind(c, name='cairn_vector_get_values') :: c_vector_get_values
procedure(vector_mapper), bind(c, name='cairn_matrix_apply') :: c_matrix_apply
procedure(vector_mapper), bind(c, name='cairn_solver_apply') :: c_solver_apply
procedure(vector_mapper), bind(c, name='cairn_solver_apply_transposed') :: c_solver_apply_transposed
procedure(vector_mapper), bind(c, name='cairn_solver_solve') :: c_solver_solve
procedure(space_setter), bind(c, name='cairn_solver_set_near_null_space') :: c_solver_set_near_null_space
procedure(space_setter), bind(c, name='cairn_solver_set_null_space') :: c_solver_set_null_space
