! Assertions, and shorthands for vectors and statistics.
module checks
  use, intrinsic :: iso_fortran_env, only: error_unit, real64
  use cairn
  implicit none

  type(cairn_context) :: context

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    write (error_unit, '(4a)') 'expected ', what, '; the latest error is: ', cairn_last_error()
    error stop
  end subroutine

  subroutine ok(status)
    integer, intent(in) :: status
    call expect(status == CAIRN_SUCCESS, 'success')
  end subroutine

  subroutine refused(status, cause)
    integer, intent(in) :: status
    character(*), intent(in) :: cause
    call expect(status == CAIRN_INVALID_INPUT, 'invalid input')
    call expect(index(cairn_last_error(), cause) > 0, cause)
  end subroutine

  type(cairn_vector) function vector_of(values) result(vector)
    real(real64), intent(in) :: values(:)
    call ok(cairn_vector_create(context, size(values), vector))
    call ok(cairn_vector_set_values(vector, values))
  end function

  subroutine expect_values(vector, expected, what)
    type(cairn_vector), intent(in) :: vector
    real(real64), intent(in) :: expected(:)
    character(*), intent(in) :: what
    real(real64) :: values(size(expected))
    values = huge(values)
    call ok(cairn_vector_get_values(vector, values))
    call expect(all(abs(values - expected) < 1e-7_real64), what)
  end subroutine

  subroutine expect_option(solver, name, expected)
    type(cairn_solver), intent(in) :: solver
    character(*), intent(in) :: name, expected
    character(:), allocatable :: text
    call ok(cairn_solver_get_option(solver, name, text))
    call expect(text == expected .and. len(text) == len(expected), name//'='//expected)
  end subroutine

end module
