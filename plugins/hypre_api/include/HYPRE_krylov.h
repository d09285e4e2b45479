/* The Krylov methods in their generic spelling, as in HYPRE_PCGSolve. HYPRE_parcsr_ls.h creates them. */
#ifndef CAIRN_HYPRE_KRYLOV_H
#define CAIRN_HYPRE_KRYLOV_H

#include "HYPRE_utilities.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hypre_Solver_struct* HYPRE_Solver;
/* Cast a HYPRE_ParCSRMatrix and a HYPRE_ParVector to these. */
typedef struct hypre_Matrix_struct* HYPRE_Matrix;
typedef struct hypre_Vector_struct* HYPRE_Vector;
typedef HYPRE_Int (*HYPRE_PtrToSolverFcn)(HYPRE_Solver, HYPRE_Matrix, HYPRE_Vector, HYPRE_Vector);

/* What every method has, in both spellings. A solve ends once |b - A x| <= max(Tol |b|, AbsoluteTol). */
#define CAIRN_HYPRE_KRYLOV_CALLS(Method, Matrix, Vector, Function)                                              \
  HYPRE_Int HYPRE_##Method##Setup(HYPRE_Solver solver, Matrix a, Vector b, Vector x);                           \
  HYPRE_Int HYPRE_##Method##Solve(HYPRE_Solver solver, Matrix a, Vector b, Vector x);                           \
  HYPRE_Int HYPRE_##Method##SetPrecond(HYPRE_Solver solver, Function solve, Function setup, HYPRE_Solver data); \
  HYPRE_Int HYPRE_##Method##GetPrecond(HYPRE_Solver solver, HYPRE_Solver* data);                                \
  HYPRE_Int HYPRE_##Method##SetTol(HYPRE_Solver solver, HYPRE_Real value);                                      \
  HYPRE_Int HYPRE_##Method##SetAbsoluteTol(HYPRE_Solver solver, HYPRE_Real value);                              \
  HYPRE_Int HYPRE_##Method##SetMaxIter(HYPRE_Solver solver, HYPRE_Int value);                                   \
  HYPRE_Int HYPRE_##Method##SetPrintLevel(HYPRE_Solver solver, HYPRE_Int value);                                \
  HYPRE_Int HYPRE_##Method##SetLogging(HYPRE_Solver solver, HYPRE_Int value);                                   \
  HYPRE_Int HYPRE_##Method##GetNumIterations(HYPRE_Solver solver, HYPRE_Int* value);                            \
  HYPRE_Int HYPRE_##Method##GetFinalRelativeResidualNorm(HYPRE_Solver solver, HYPRE_Real* value)

CAIRN_HYPRE_KRYLOV_CALLS(PCG, HYPRE_Matrix, HYPRE_Vector, HYPRE_PtrToSolverFcn);
HYPRE_Int HYPRE_PCGSetTwoNorm(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_PCGSetRelChange(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_PCGSetStopCrit(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_PCGSetRecomputeResidual(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_PCGGetConverged(HYPRE_Solver solver, HYPRE_Int* value);

CAIRN_HYPRE_KRYLOV_CALLS(GMRES, HYPRE_Matrix, HYPRE_Vector, HYPRE_PtrToSolverFcn);
HYPRE_Int HYPRE_GMRESSetKDim(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_GMRESSetMinIter(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_GMRESSetRelChange(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_GMRESSetStopCrit(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_GMRESSetSkipRealResidualCheck(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_GMRESGetConverged(HYPRE_Solver solver, HYPRE_Int* value);

CAIRN_HYPRE_KRYLOV_CALLS(FlexGMRES, HYPRE_Matrix, HYPRE_Vector, HYPRE_PtrToSolverFcn);
HYPRE_Int HYPRE_FlexGMRESSetKDim(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_FlexGMRESSetMinIter(HYPRE_Solver solver, HYPRE_Int value);
/* Before each preconditioning, the function gets the preconditioner, the iteration from 1, and the relative residual.
 */
typedef HYPRE_Int (*HYPRE_PtrToModifyPCFcn)(HYPRE_Solver, HYPRE_Int, HYPRE_Real);
HYPRE_Int HYPRE_FlexGMRESSetModifyPC(HYPRE_Solver solver, HYPRE_PtrToModifyPCFcn value);
HYPRE_Int HYPRE_FlexGMRESGetConverged(HYPRE_Solver solver, HYPRE_Int* value);

CAIRN_HYPRE_KRYLOV_CALLS(BiCGSTAB, HYPRE_Matrix, HYPRE_Vector, HYPRE_PtrToSolverFcn);
HYPRE_Int HYPRE_BiCGSTABSetMinIter(HYPRE_Solver solver, HYPRE_Int value);
HYPRE_Int HYPRE_BiCGSTABSetStopCrit(HYPRE_Solver solver, HYPRE_Int value);

#ifdef __cplusplus
}
#endif

#endif
