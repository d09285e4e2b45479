! The module cairn, and contexts that span the ranks of an MPI communicator.
module cairn_mpi
  use cairn
  implicit none

contains

  ! Collective. With mpi_f08, pass communicator%MPI_VAL. Destroy the context before MPI_Finalize.
  integer function cairn_context_create_mpi(backend, communicator, context) result(status)
    use, intrinsic :: iso_c_binding
    character(*), intent(in) :: backend
    integer, intent(in) :: communicator
    type(cairn_context), intent(out) :: context
    interface
      integer(c_int) function c_create(backend, communicator, context) bind(c, name='cairn_context_create_mpi_fortran')
        import
        character(kind=c_char), intent(in) :: backend(*)
        integer(c_int), value :: communicator
        type(c_ptr), intent(out) :: context
      end function
    end interface
    status = c_create(trim(backend)//c_null_char, int(communicator, c_int), context%handle)
  end function

end module
