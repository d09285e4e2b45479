/* Matrices and vectors, filled by global row and column. A range includes its last index. The ranks' ranges follow
 * each other from any first index. Create, Assemble, Read, Print and InnerProd are collective. */
#ifndef CAIRN_HYPRE_IJ_MV_H
#define CAIRN_HYPRE_IJ_MV_H

#include "HYPRE_utilities.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hypre_IJMatrix_struct* HYPRE_IJMatrix;
typedef struct hypre_IJVector_struct* HYPRE_IJVector;

HYPRE_Int HYPRE_IJMatrixCreate(MPI_Comm comm, HYPRE_BigInt first_row, HYPRE_BigInt last_row, HYPRE_BigInt first_column,
                               HYPRE_BigInt last_column, HYPRE_IJMatrix* matrix);
HYPRE_Int HYPRE_IJMatrixDestroy(HYPRE_IJMatrix matrix);
HYPRE_Int HYPRE_IJMatrixSetObjectType(HYPRE_IJMatrix matrix, HYPRE_Int type);
HYPRE_Int HYPRE_IJMatrixGetObjectType(HYPRE_IJMatrix matrix, HYPRE_Int* type);
/* Both keep the entries, and fix where the arrays of later calls live. */
HYPRE_Int HYPRE_IJMatrixInitialize(HYPRE_IJMatrix matrix);
HYPRE_Int HYPRE_IJMatrixInitialize_v2(HYPRE_IJMatrix matrix, HYPRE_MemoryLocation location);

/* Storage grows as needed, so these sizes are not read. */
HYPRE_Int HYPRE_IJMatrixSetRowSizes(HYPRE_IJMatrix matrix, const HYPRE_Int* sizes);
HYPRE_Int HYPRE_IJMatrixSetDiagOffdSizes(HYPRE_IJMatrix matrix, const HYPRE_Int* own, const HYPRE_Int* foreign);
HYPRE_Int HYPRE_IJMatrixSetMaxOffProcElmts(HYPRE_IJMatrix matrix, HYPRE_Int count);

/* rows[k] has lengths[k] entries, or one if `lengths` is NULL. They follow those of the row before, or lie from
 * starts[k] on. Additions to another rank's rows reach it at assembly; only a row's owner can set it, and the others
 * skip it. A new entry that comes twice in one row of a call gets the sum. */
HYPRE_Int HYPRE_IJMatrixSetValues(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths, const HYPRE_BigInt* rows,
                                  const HYPRE_BigInt* columns, const HYPRE_Complex* values);
HYPRE_Int HYPRE_IJMatrixAddToValues(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths,
                                    const HYPRE_BigInt* rows, const HYPRE_BigInt* columns, const HYPRE_Complex* values);
HYPRE_Int HYPRE_IJMatrixSetValues2(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths, const HYPRE_BigInt* rows,
                                   const HYPRE_Int* starts, const HYPRE_BigInt* columns, const HYPRE_Complex* values);
HYPRE_Int HYPRE_IJMatrixAddToValues2(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths,
                                     const HYPRE_BigInt* rows, const HYPRE_Int* starts, const HYPRE_BigInt* columns,
                                     const HYPRE_Complex* values);
HYPRE_Int HYPRE_IJMatrixSetConstantValues(HYPRE_IJMatrix matrix, HYPRE_Complex value);
HYPRE_Int HYPRE_IJMatrixAssemble(HYPRE_IJMatrix matrix);

/* Of this rank's rows. An entry that is not stored reads as 0. With a negative `count`, GetValues gives whole rows, one
 * after the other, with their lengths and with columns from 0; the given lengths add up to the room that it has. */
HYPRE_Int HYPRE_IJMatrixGetValues(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_Int* lengths, HYPRE_BigInt* rows,
                                  HYPRE_BigInt* columns, HYPRE_Complex* values);
HYPRE_Int HYPRE_IJMatrixGetRowCounts(HYPRE_IJMatrix matrix, HYPRE_Int count, HYPRE_BigInt* rows, HYPRE_Int* lengths);
HYPRE_Int HYPRE_IJMatrixGetLocalRange(HYPRE_IJMatrix matrix, HYPRE_BigInt* first_row, HYPRE_BigInt* last_row,
                                      HYPRE_BigInt* first_column, HYPRE_BigInt* last_column);
/* A HYPRE_ParCSRMatrix, which lasts as long as `matrix`. */
HYPRE_Int HYPRE_IJMatrixGetObject(HYPRE_IJMatrix matrix, void** object);

/* Rank 3 has the file `stem`.00003. A matrix is printed with indices from 0, and a vector with its own. */
HYPRE_Int HYPRE_IJMatrixRead(const char* stem, MPI_Comm comm, HYPRE_Int type, HYPRE_IJMatrix* matrix);
HYPRE_Int HYPRE_IJMatrixPrint(HYPRE_IJMatrix matrix, const char* stem);

/* Vectors follow the same rules. NULL for `rows` means this rank's first `count`, or all if it has fewer to set. */
HYPRE_Int HYPRE_IJVectorCreate(MPI_Comm comm, HYPRE_BigInt first_row, HYPRE_BigInt last_row, HYPRE_IJVector* vector);
HYPRE_Int HYPRE_IJVectorDestroy(HYPRE_IJVector vector);
HYPRE_Int HYPRE_IJVectorSetObjectType(HYPRE_IJVector vector, HYPRE_Int type);
HYPRE_Int HYPRE_IJVectorGetObjectType(HYPRE_IJVector vector, HYPRE_Int* type);
HYPRE_Int HYPRE_IJVectorInitialize(HYPRE_IJVector vector);
HYPRE_Int HYPRE_IJVectorInitialize_v2(HYPRE_IJVector vector, HYPRE_MemoryLocation location);
HYPRE_Int HYPRE_IJVectorSetMaxOffProcElmts(HYPRE_IJVector vector, HYPRE_Int count);
HYPRE_Int HYPRE_IJVectorSetValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                  const HYPRE_Complex* values);
HYPRE_Int HYPRE_IJVectorAddToValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                    const HYPRE_Complex* values);
HYPRE_Int HYPRE_IJVectorAssemble(HYPRE_IJVector vector);
HYPRE_Int HYPRE_IJVectorGetValues(HYPRE_IJVector vector, HYPRE_Int count, const HYPRE_BigInt* rows,
                                  HYPRE_Complex* values);
HYPRE_Int HYPRE_IJVectorGetLocalRange(HYPRE_IJVector vector, HYPRE_BigInt* first_row, HYPRE_BigInt* last_row);
HYPRE_Int HYPRE_IJVectorGetObject(HYPRE_IJVector vector, void** object);
HYPRE_Int HYPRE_IJVectorInnerProd(HYPRE_IJVector x, HYPRE_IJVector y, HYPRE_Real* product);
HYPRE_Int HYPRE_IJVectorRead(const char* stem, MPI_Comm comm, HYPRE_Int type, HYPRE_IJVector* vector);
HYPRE_Int HYPRE_IJVectorPrint(HYPRE_IJVector vector, const char* stem);

#ifdef __cplusplus
}
#endif

#endif
