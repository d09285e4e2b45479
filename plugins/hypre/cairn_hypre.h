/* Cairn as the preconditioner of hypre's own Krylov methods, on hypre's own ParCSR matrices and vectors.
 * A call returns 0, or else an error code of hypre's, which it also raises in hypre's error flag. */
#ifndef CAIRN_HYPRE_H
#define CAIRN_HYPRE_H

#include <HYPRE_parcsr_ls.h>
#include <cairn_mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Collective. `backend` is as for cairn_context_create. `communicator` has the ranks of the matrices to come, and must
 * outlive the preconditioner. */
CAIRN_API HYPRE_Int cairn_hypre_create(const char* backend, MPI_Comm communicator, HYPRE_Solver* preconditioner);
CAIRN_API HYPRE_Int cairn_hypre_destroy(HYPRE_Solver preconditioner);

/* As cairn_solver_set_option. The options of Cairn's own Krylov methods are errors. */
CAIRN_API HYPRE_Int cairn_hypre_set_option(HYPRE_Solver preconditioner, const char* name, const char* value);
/* The solver within, for coordinates, components and statistics. It stays the preconditioner's. */
CAIRN_API HYPRE_Int cairn_hypre_get_solver(HYPRE_Solver preconditioner, cairn_solver** solver);

/* Collective. These two stand where HYPRE_BoomerAMGSetup and HYPRE_BoomerAMGSolve would. The setup copies the matrix
 * and reads no vector. The solve is x = M b, one cycle from zero; if it fails, x is NaN. */
CAIRN_API HYPRE_Int cairn_hypre_setup(HYPRE_Solver preconditioner, HYPRE_ParCSRMatrix matrix, HYPRE_ParVector b,
                                      HYPRE_ParVector x);
CAIRN_API HYPRE_Int cairn_hypre_solve(HYPRE_Solver preconditioner, HYPRE_ParCSRMatrix matrix, HYPRE_ParVector b,
                                      HYPRE_ParVector x);

/* The message of the latest of these calls that failed on this thread. */
CAIRN_API const char* cairn_hypre_last_error(void);

#ifdef __cplusplus
}
#endif

#endif
