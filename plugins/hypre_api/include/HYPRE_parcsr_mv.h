/* Arithmetic on assembled matrices and vectors. Here indices count from 0, wherever the IJ ranges start. */
#ifndef CAIRN_HYPRE_PARCSR_MV_H
#define CAIRN_HYPRE_PARCSR_MV_H

#include "HYPRE_utilities.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hypre_ParCSRMatrix_struct* HYPRE_ParCSRMatrix;
typedef struct hypre_ParVector_struct* HYPRE_ParVector;

HYPRE_Int HYPRE_ParCSRMatrixGetComm(HYPRE_ParCSRMatrix a, MPI_Comm* comm);
HYPRE_Int HYPRE_ParCSRMatrixGetDims(HYPRE_ParCSRMatrix a, HYPRE_BigInt* rows, HYPRE_BigInt* columns);
HYPRE_Int HYPRE_ParCSRMatrixGetLocalRange(HYPRE_ParCSRMatrix a, HYPRE_BigInt* first_row, HYPRE_BigInt* last_row,
                                          HYPRE_BigInt* first_column, HYPRE_BigInt* last_column);
/* A copy of one of this rank's rows, with ascending columns, in the memory of the matrix's other arrays. It lasts until
 * RestoreRow or the next GetRow. Each output may be NULL. */
HYPRE_Int HYPRE_ParCSRMatrixGetRow(HYPRE_ParCSRMatrix a, HYPRE_BigInt row, HYPRE_Int* length, HYPRE_BigInt** columns,
                                   HYPRE_Complex** values);
HYPRE_Int HYPRE_ParCSRMatrixRestoreRow(HYPRE_ParCSRMatrix a, HYPRE_BigInt row, HYPRE_Int* length,
                                       HYPRE_BigInt** columns, HYPRE_Complex** values);
/* Collective. y = alpha A x + beta y, and the same with the transpose. */
HYPRE_Int HYPRE_ParCSRMatrixMatvec(HYPRE_Complex alpha, HYPRE_ParCSRMatrix a, HYPRE_ParVector x, HYPRE_Complex beta,
                                   HYPRE_ParVector y);
HYPRE_Int HYPRE_ParCSRMatrixMatvecT(HYPRE_Complex alpha, HYPRE_ParCSRMatrix a, HYPRE_ParVector x, HYPRE_Complex beta,
                                    HYPRE_ParVector y);

/* Collective. `range` holds this rank's first row and the one after its last; NULL deals the rows evenly. */
HYPRE_Int HYPRE_ParVectorCreate(MPI_Comm comm, HYPRE_BigInt size, HYPRE_BigInt* range, HYPRE_ParVector* x);
HYPRE_Int HYPRE_ParVectorInitialize(HYPRE_ParVector x);
/* Not for the object of an IJ vector. */
HYPRE_Int HYPRE_ParVectorDestroy(HYPRE_ParVector x);
HYPRE_Int HYPRE_ParVectorSetConstantValues(HYPRE_ParVector x, HYPRE_Complex value);
/* Between -1 and 1. */
HYPRE_Int HYPRE_ParVectorSetRandomValues(HYPRE_ParVector x, HYPRE_Int seed);
HYPRE_Int HYPRE_ParVectorGetValues(HYPRE_ParVector x, HYPRE_Int count, HYPRE_BigInt* rows, HYPRE_Complex* values);
/* y = x;  x = alpha x;  y += alpha x. */
HYPRE_Int HYPRE_ParVectorCopy(HYPRE_ParVector x, HYPRE_ParVector y);
HYPRE_Int HYPRE_ParVectorScale(HYPRE_Complex alpha, HYPRE_ParVector x);
HYPRE_Int HYPRE_ParVectorAxpy(HYPRE_Complex alpha, HYPRE_ParVector x, HYPRE_ParVector y);
/* Collective. */
HYPRE_Int HYPRE_ParVectorInnerProd(HYPRE_ParVector x, HYPRE_ParVector y, HYPRE_Real* product);

#ifdef __cplusplus
}
#endif

#endif
