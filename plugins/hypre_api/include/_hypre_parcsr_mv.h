/* Of hypre's private header of this name, what needs no look into a structure. */
#ifndef CAIRN_PRIVATE_HYPRE_PARCSR_MV_H
#define CAIRN_PRIVATE_HYPRE_PARCSR_MV_H

#include "HYPRE_parcsr_mv.h"
#include "_hypre_utilities.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hypre_ParCSRMatrix_struct hypre_ParCSRMatrix;
typedef struct hypre_ParVector_struct hypre_ParVector;

/* This rank's rows, from 0. They can be read, but not assigned to. */
HYPRE_BigInt hypre_ParCSRMatrixFirstRowIndex(hypre_ParCSRMatrix* a);
HYPRE_BigInt hypre_ParCSRMatrixLastRowIndex(hypre_ParCSRMatrix* a);

#ifdef __cplusplus
}
#endif

#endif
