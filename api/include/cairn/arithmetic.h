/* Arithmetic on vectors, in the back end's memory. Include cairn.h. Each call waits for its result. */
#ifndef CAIRN_ARITHMETIC_H
#define CAIRN_ARITHMETIC_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

CAIRN_API cairn_status cairn_vector_fill(cairn_vector* vector, double value);
/* y = alpha x + beta y, where x may be y. A vector whose factor is 0 is not read, so its NaNs do not spread. */
CAIRN_API cairn_status cairn_vector_combine(double alpha, const cairn_vector* x, double beta, cairn_vector* y);
/* Collective. */
CAIRN_API cairn_status cairn_vector_dot(const cairn_vector* x, const cairn_vector* y, double* product);

#ifdef __cplusplus
}
#endif

#endif
