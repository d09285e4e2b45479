! hypre's Fortran names. Every check holds for hypre itself too.
program fortran
  use mpi
  implicit none
  include 'HYPREf.h'
  integer, parameter :: rows = 40
  integer(8) :: a, b, x, par_a, par_b, par_x, solver, preconditioner, copy
  integer :: rank, ranks, first, last, row, flag, iterations, plain_iterations, numbers(rows), k
  double precision :: residual, found(rows)

  call MPI_Init(flag)
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, flag)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks, flag)
  call HYPRE_Init(flag)
  call HYPRE_SetMemoryLocation(HYPRE_MEMORY_HOST, flag)
  first = 1 + rank * rows
  last = first + rows - 1
  numbers = [(row, row = first, last)]

  ! (-1, 2, -1), with a right side that makes each unknown its row's number.
  call HYPRE_IJMatrixCreate(MPI_COMM_WORLD, first, last, first, last, a, flag)
  call HYPRE_IJMatrixSetObjectType(a, HYPRE_PARCSR, flag)
  call HYPRE_IJMatrixInitialize(a, flag)
  do row = first, last
    call HYPRE_IJMatrixSetValues(a, 1, [1], [row], [row], [2d0], flag)
    if (row > 1) call HYPRE_IJMatrixAddToValues(a, 1, [1], [row], [row - 1], [-1d0], flag)
    if (row < ranks * rows) call HYPRE_IJMatrixAddToValues(a, 1, [1], [row], [row + 1], [-1d0], flag)
  end do
  call HYPRE_IJMatrixAssemble(a, flag)
  call HYPRE_IJMatrixGetObject(a, par_a, flag)
  call make_vector(b, par_b)
  call make_vector(x, par_x)
  call HYPRE_IJVectorSetValues(x, rows, numbers, dble(numbers), flag)
  call HYPRE_IJVectorAssemble(x, flag)
  call HYPRE_ParCSRMatrixMatvec(1d0, par_a, par_x, 0d0, par_b, flag)

  call HYPRE_BoomerAMGCreate(preconditioner, flag)
  call HYPRE_BoomerAMGSetTol(preconditioner, 0d0, flag)
  call HYPRE_BoomerAMGSetMaxIter(preconditioner, 1, flag)
  call HYPRE_BoomerAMGSetStrongThrshld(preconditioner, 0.3d0, flag)
  call solve_by_pcg(1)
  plain_iterations = iterations
  call solve_by_pcg(2)
  call check(2 * iterations < plain_iterations, 'AMG saves iterations')

  call HYPRE_IJVectorPrint(x, 'solution' // char(0), flag)
  call HYPRE_IJVectorRead('solution' // char(0), MPI_COMM_WORLD, HYPRE_PARCSR, copy, flag)
  call HYPRE_IJVectorGetValues(copy, rows, numbers, found, flag)
  call check(flag == 0 .and. all(abs(found - numbers) < 1d-6), 'the file holds the solution')

  call HYPRE_BoomerAMGSetStrongThrshld(preconditioner, 2d0, flag)
  call HYPRE_GetErrorArg(k)
  call check(flag /= 0 .and. k == 2, 'an error names its argument')
  call HYPRE_ClearAllErrors(flag)

  call HYPRE_BoomerAMGDestroy(preconditioner, flag)
  call HYPRE_IJMatrixDestroy(a, flag)
  call HYPRE_IJVectorDestroy(b, flag)
  call HYPRE_IJVectorDestroy(x, flag)
  call HYPRE_IJVectorDestroy(copy, flag)
  call HYPRE_Finalize(flag)
  call check(flag == 0, 'no error is left')
  call MPI_Finalize(flag)

contains

  subroutine check(holds, text)
    logical, intent(in) :: holds
    character(*), intent(in) :: text
    if (holds) return
    print *, 'not true: ', text
    error stop
  end subroutine

  subroutine make_vector(ij, par)
    integer(8), intent(out) :: ij, par
    call HYPRE_IJVectorCreate(MPI_COMM_WORLD, first, last, ij, flag)
    call HYPRE_IJVectorSetObjectType(ij, HYPRE_PARCSR, flag)
    call HYPRE_IJVectorInitialize(ij, flag)
    call HYPRE_IJVectorGetObject(ij, par, flag)
  end subroutine

  subroutine solve_by_pcg(preconditioner_number)
    integer, intent(in) :: preconditioner_number
    call HYPRE_ParVectorSetConstantValue(par_x, 0d0, flag)
    call HYPRE_ParCSRPCGCreate(MPI_COMM_WORLD, solver, flag)
    call HYPRE_ParCSRPCGSetTol(solver, 1d-11, flag)
    call HYPRE_ParCSRPCGSetTwoNorm(solver, 1, flag)
    call HYPRE_ParCSRPCGSetPrecond(solver, preconditioner_number, preconditioner, flag)
    call HYPRE_ParCSRPCGSetup(solver, par_a, par_b, par_x, flag)
    call HYPRE_ParCSRPCGSolve(solver, par_a, par_b, par_x, flag)
    call HYPRE_ParCSRPCGGetNumIterations(solver, iterations, flag)
    call HYPRE_ParCSRPCGGetFinalRelative(solver, residual, flag)
    call HYPRE_ParCSRPCGDestroy(solver, flag)
    call HYPRE_IJVectorGetValues(x, rows, numbers, found, flag)
    call check(flag == 0 .and. residual < 1d-11 .and. all(abs(found - numbers) < 1d-6), 'PCG solves')
  end subroutine

end program
