/* Matrices and vectors from arrays as programs hold them. Include cairn.h; docs/api.md is the guide.
 *
 * As in core.h, each rank owns a run of consecutive rows and of columns, columns may come in any order, duplicates add
 * up, and the caller's arrays are only read and are free again on return, unless they are lent. */
#ifndef CAIRN_IMPORT_H
#define CAIRN_IMPORT_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cairn_type { CAIRN_INT32 = 0, CAIRN_INT64 = 1, CAIRN_FLOAT = 2, CAIRN_DOUBLE = 3 } cairn_type;

/* Each array has a type and a place of its own. One without elements may be all zeros. */
typedef struct cairn_array {
  const void* data;
  cairn_type type;
  cairn_memory memory;
} cairn_array;

typedef enum cairn_block_order { CAIRN_BLOCKS_BY_ROW = 0, CAIRN_BLOCKS_BY_COLUMN = 1 } cairn_block_order;

typedef struct cairn_layout {
  int64_t local_rows, local_columns; /* of numbers, not of blocks */
  int base;                          /* of all offsets and indices: 0 or 1 */
  int block_size;                    /* 1 for plain CSR; else offsets and indices count square blocks of this side */
  cairn_block_order block_order;     /* of the numbers within a block */
} cairn_layout;

/* `offsets` has one more entry than there are rows of blocks, and starts at the base. */
typedef struct cairn_csr {
  cairn_array offsets, columns, values;
} cairn_csr;

/* Collective. From CSR or block CSR with global columns. */
CAIRN_API cairn_status cairn_matrix_import_csr(cairn_context* context, const cairn_layout* layout,
                                               const cairn_csr* rows, cairn_matrix** matrix);
/* Collective. From the two parts that hypre and PETSc keep. The columns of `diag` count this rank's own, and those of
 * `offd` are places in `column_map`, which holds `ghosts` global columns in any order. Where `ghosts` is 0, `offd` and
 * `column_map` are not read, and may be NULL. */
CAIRN_API cairn_status cairn_matrix_import_split(cairn_context* context, const cairn_layout* layout,
                                                 const cairn_csr* diag, const cairn_csr* offd, int64_t ghosts,
                                                 const cairn_array* column_map, cairn_matrix** matrix);
/* Collective. As cairn_matrix_set_values, with no look at the pattern. `offd_values` is read only for a matrix that was
 * imported with entries in an offd part; cairn_matrix_set_values takes those after the others, in one array. */
CAIRN_API cairn_status cairn_matrix_import_values(cairn_matrix* matrix, const cairn_array* values,
                                                  const cairn_array* offd_values);

/* Collective. A matrix that works on the caller's arrays, so that its entries are not held twice. They must lie in the
 * context's memory, as 32-bit integers and doubles, with base 0 and block size 1. Columns count this rank's own and
 * then the `ghosts` of `column_map`, and ascend within each row. The map, which is copied, holds ascending global
 * columns; where `ghosts` is 0 it may be NULL. The arrays are only read. They must last, unchanged, until this matrix,
 * any that it was assigned to, and all solvers that were set up for those have been destroyed. */
CAIRN_API cairn_status cairn_matrix_borrow_csr(cairn_context* context, const cairn_layout* layout,
                                               const cairn_csr* rows, int64_t ghosts, const cairn_array* column_map,
                                               cairn_matrix** matrix);
/* Collective. Lends such a matrix new values on the same terms, in the same order. They may be the former array, which
 * the caller may so overwrite if this is its next call on the matrix or its solvers. */
CAIRN_API cairn_status cairn_matrix_borrow_values(cairn_matrix* matrix, const cairn_array* values);

typedef enum cairn_change { CAIRN_UNCHANGED = 0, CAIRN_NEW_VALUES = 1, CAIRN_NEW_PATTERN = 2 } cairn_change;

/* Collective. Gives `matrix` the entries of `source`, which is dealt to ranks alike, with no copy, and tells how they
 * differ from its former ones unless `change` is NULL. New values then come in the order of `source`. A solver that was
 * set up for `matrix` solves with the new entries, and keeps its preconditioner until a refresh or a setup. */
CAIRN_API cairn_status cairn_matrix_assign(cairn_matrix* matrix, const cairn_matrix* source, cairn_change* change);

/* As cairn_vector_set_values and cairn_vector_get_values, for floats too. */
CAIRN_API cairn_status cairn_vector_import_values(cairn_vector* vector, const cairn_array* values);
CAIRN_API cairn_status cairn_vector_export_values(const cairn_vector* vector, void* values, cairn_type type,
                                                  cairn_memory memory);

/* Where a pointer leads. Managed memory counts as the device's; on the host back end all memory is the host's. */
CAIRN_API cairn_status cairn_context_locate(const cairn_context* context, const void* pointer, cairn_memory* memory);

#ifdef __cplusplus
}
#endif

#endif
