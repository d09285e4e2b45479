/* A sparse LDL^T factorisation, applied on the device. Include cairn.h. */
#ifndef CAIRN_LDLT_H
#define CAIRN_LDLT_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cairn_ldlt cairn_ldlt;

/* Collective. Orders and factors a symmetric matrix, which the handle keeps alive. Both triangles must be stored.
 * `free_rows` is NULL, or has a flag for each local row: A is then the part that the rows and columns with a nonzero
 * flag share. There is no pivoting, and a pivot that vanishes is an error. */
CAIRN_API cairn_status cairn_ldlt_create(const cairn_matrix* matrix, const unsigned char* free_rows,
                                         cairn_memory memory, cairn_ldlt** ldlt);
CAIRN_API void cairn_ldlt_destroy(cairn_ldlt* ldlt);

/* Collective. Factors the matrix's new values, in the same order. After an error the former factor still applies. */
CAIRN_API cairn_status cairn_ldlt_refresh(cairn_ldlt* ldlt);

/* Collective. y += scale A^-1 x in the free rows. Both arrays have a number for each local row, and may overlap.
 * With device memory on one rank, the call only queues kernels on the context's stream, which may be capturing. */
CAIRN_API cairn_status cairn_ldlt_apply(cairn_ldlt* ldlt, double scale, const double* x, double* y,
                                        cairn_memory memory);

/* `name` is "rows" (the free ones), "nonzeros" (of L), "negative_pivots", "levels", "bytes" (on this rank) or
 * "phases". */
CAIRN_API cairn_status cairn_ldlt_get_statistic(const cairn_ldlt* ldlt, const char* name, double* value);
/* With the context's option timers=on, the time that the latest create, refresh or apply spent in each of "phases"
 * phases. Those calls then wait for the stream. */
CAIRN_API cairn_status cairn_ldlt_get_phase(const cairn_ldlt* ldlt, int index, const char** name, double* milliseconds);

#ifdef __cplusplus
}
#endif

#endif
