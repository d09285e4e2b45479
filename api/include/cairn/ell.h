/* ELLPACK matrices. Include cairn.h; docs/ell.md is the guide.
 *
 * Such a matrix belongs to the rank that made it, and no call is collective. Values, scalars and vectors are of the
 * matrix's type; a complex number is its real part followed by its imaginary part, as in C and C++. */
#ifndef CAIRN_ELL_H
#define CAIRN_ELL_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cairn_ell cairn_ell;

/* From `count` triplets in any order; duplicates add up in the order given.
 *   type      "float", "double", "complex_float" or "complex_double"
 *   form      "plain", one column-major array, or "sliced", one for every `multiple` rows
 *   multiple  of rows, to which the leading dimension is padded: 1 to 65536, or 0 for the warp size
 * Where long rows would make the plain form mostly padding, the status is CAIRN_TOO_LARGE. */
CAIRN_API cairn_status cairn_ell_create(cairn_context* context, const char* type, const char* form, int multiple,
                                        int64_t row_count, int64_t column_count, int64_t count, const int64_t* rows,
                                        const int64_t* columns, const void* values, int base, cairn_memory memory,
                                        cairn_ell** matrix);
CAIRN_API void cairn_ell_destroy(cairn_ell* matrix);

/* y = alpha A x + beta y. The scalars lie in host memory. If beta is 0, y is not read. */
CAIRN_API cairn_status cairn_ell_apply(const cairn_ell* matrix, const void* alpha, const void* x, const void* beta,
                                       void* y, cairn_memory memory);

/* `name` is "rows", "columns", "nonzeros", "longest_row", "leading_dimension", "slices" or "slots". */
CAIRN_API cairn_status cairn_ell_get_size(const cairn_ell* matrix, const char* name, int64_t* size);

/* One of the matrix's own arrays, in the back end's memory; it lasts as long as the matrix. All but the values are
 * int32_t and count from 0. With ld the leading dimension, entry k of row i lies in the slot
 * slice_offsets[i / ld] + k * ld + i % ld, which in the plain form is k * ld + i.
 *   "values"         by slot; 0 in the padding
 *   "columns"        by slot, ascending within a row; -1 in the padding
 *   "counts"         by row: its number of entries
 *   "diagonals"      by row: the k of its diagonal entry, or -1
 *   "slice_offsets"  by slice, with the number of slots at the end */
CAIRN_API cairn_status cairn_ell_get_array(const cairn_ell* matrix, const char* name, const void** array);
CAIRN_API cairn_status cairn_ell_copy_array(const cairn_ell* matrix, const char* name, void* copy, cairn_memory memory);

/* Each copies out the entries, ascending by row and column. */
CAIRN_API cairn_status cairn_ell_get_coo(const cairn_ell* matrix, int64_t* rows, int64_t* columns, void* values,
                                         int base, cairn_memory memory);
CAIRN_API cairn_status cairn_ell_get_csr(const cairn_ell* matrix, int64_t* offsets, int64_t* columns, void* values,
                                         int base, cairn_memory memory);

#ifdef __cplusplus
}
#endif

#endif
