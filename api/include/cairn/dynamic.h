/* Sparse matrices whose pattern changes. Include cairn.h; docs/dynamic.md is the guide.
 *
 * Such a matrix belongs to the rank that made it, and no call is collective. Values and vectors are of its type. */
#ifndef CAIRN_DYNAMIC_H
#define CAIRN_DYNAMIC_H

#include "core.h"
#include "solver.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cairn_dynamic cairn_dynamic;

/* Without entries. `type` is "float" or "double". */
CAIRN_API cairn_status cairn_dynamic_create(cairn_context* context, const char* type, int64_t rows, int64_t columns,
                                            cairn_dynamic** matrix);
CAIRN_API void cairn_dynamic_destroy(cairn_dynamic* matrix);

/* ---- Batches of `count` edits, in any order ----
 * Edits of one entry act in the batch's order. A batch that fails changes nothing. */

/* Makes the entries that are absent, and leaves the others as they are. */
CAIRN_API cairn_status cairn_dynamic_insert(cairn_dynamic* matrix, int64_t count, const int64_t* rows,
                                            const int64_t* columns, const void* values, int base, cairn_memory memory);
/* Adds to the entries; an absent one starts from 0. */
CAIRN_API cairn_status cairn_dynamic_add(cairn_dynamic* matrix, int64_t count, const int64_t* rows,
                                         const int64_t* columns, const void* values, int base, cairn_memory memory);
/* Makes or replaces the entries. */
CAIRN_API cairn_status cairn_dynamic_set(cairn_dynamic* matrix, int64_t count, const int64_t* rows,
                                         const int64_t* columns, const void* values, int base, cairn_memory memory);
/* Removes the entries that are present. */
CAIRN_API cairn_status cairn_dynamic_erase(cairn_dynamic* matrix, int64_t count, const int64_t* rows,
                                           const int64_t* columns, int base, cairn_memory memory);

typedef enum cairn_edit {
  CAIRN_EDIT_INSERT = 0,
  CAIRN_EDIT_ADD = 1,
  CAIRN_EDIT_SET = 2,
  CAIRN_EDIT_ERASE = 3 /* its value is not read */
} cairn_edit;

/* Any of the four in one batch, which is quicker than a batch for each. */
CAIRN_API cairn_status cairn_dynamic_edit(cairn_dynamic* matrix, int64_t count, const cairn_edit* edits,
                                          const int64_t* rows, const int64_t* columns, const void* values, int base,
                                          cairn_memory memory);

/* Removes all entries, and frees their memory. */
CAIRN_API cairn_status cairn_dynamic_clear(cairn_dynamic* matrix);

/* ---- Using the entries ---- */

/* y = A x, and y = A^T x. */
CAIRN_API cairn_status cairn_dynamic_apply(const cairn_dynamic* matrix, const void* x, void* y, cairn_memory memory);
CAIRN_API cairn_status cairn_dynamic_apply_transpose(const cairn_dynamic* matrix, const void* x, void* y,
                                                     cairn_memory memory);

/* `name` is "rows", "columns" or "nonzeros". */
CAIRN_API cairn_status cairn_dynamic_get_size(const cairn_dynamic* matrix, const char* name, int64_t* size);
/* Copies out the rows, with ascending columns. */
CAIRN_API cairn_status cairn_dynamic_get_csr(const cairn_dynamic* matrix, int64_t* offsets, int64_t* columns,
                                             void* values, int base, cairn_memory memory);

/* ---- With solvers, in a context of one rank ---- */

/* A copy of the present entries, in double precision, made within the back end's memory. */
CAIRN_API cairn_status cairn_dynamic_to_matrix(const cairn_dynamic* matrix, cairn_matrix** copy);
/* Each solve uses the square `matrix`, as it then is, in place of the one that the solver was set up with; NULL undoes
 * that. The solver keeps it alive. */
CAIRN_API cairn_status cairn_solver_set_dynamic_operator(cairn_solver* solver, const cairn_dynamic* matrix);

#ifdef __cplusplus
}
#endif

#endif
