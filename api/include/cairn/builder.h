/* Builders fill a matrix or a vector in many calls, from host or device memory. Include cairn.h; docs/builders.md is
 * the guide.
 *
 * Indices are global, 32 bits wide, and count from an origin of the caller's choice. A call's arrays all lie in
 * `memory`, and are free again on return. A call that fails changes no entry. */
#ifndef CAIRN_BUILDER_H
#define CAIRN_BUILDER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Changes take effect in the order given. Additions to another rank's rows reach it at the next assembly, after its own
 * changes and in rank order. Only a row's owner can set it: any other row is skipped, whatever its number. */
typedef enum cairn_update { CAIRN_UPDATE_SET = 0, CAIRN_UPDATE_ADD = 1 } cairn_update;

/* ---- Matrices ---- */

/* `count` runs of entries, each within one row. */
typedef struct cairn_runs {
  int32_t count;
  const int32_t* rows;    /* NULL: this rank's first `count` */
  const int32_t* lengths; /* NULL: one entry each */
  const int32_t* starts;  /* where each run starts among the columns and values, from 0; NULL: after the one before */
  const int32_t* columns; /* in any order */
} cairn_runs;

typedef struct cairn_matrix_builder cairn_matrix_builder;

/* Collective. It starts with no entries. */
CAIRN_API cairn_status cairn_matrix_builder_create(cairn_context* context, int64_t local_rows, int64_t local_columns,
                                                   int32_t row_origin, int32_t column_origin,
                                                   cairn_matrix_builder** builder);
CAIRN_API void cairn_matrix_builder_destroy(cairn_matrix_builder* builder);

/* A run that brings a new entry more than once gives it the sum, even if it sets. `skipped`, which may be NULL, gets
 * the number of runs that were skipped. */
CAIRN_API cairn_status cairn_matrix_builder_put(cairn_matrix_builder* builder, cairn_update update,
                                                const cairn_runs* runs, const double* values, cairn_memory memory,
                                                int32_t* skipped);
/* Sets all entries that this rank's rows have. */
CAIRN_API cairn_status cairn_matrix_builder_fill(cairn_matrix_builder* builder, double value);

/* Both read this rank's rows as they stand, with no assembly. An entry that is not there reads as 0. */
CAIRN_API cairn_status cairn_matrix_builder_get(cairn_matrix_builder* builder, const cairn_runs* runs, double* values,
                                                cairn_memory memory);
/* Gives the rows' lengths. Unless `columns` and `values` are NULL, they have room for `capacity` entries, and get one
 * row after the other, with ascending columns that count from `base`. */
CAIRN_API cairn_status cairn_matrix_builder_get_rows(cairn_matrix_builder* builder, int32_t count, const int32_t* rows,
                                                     int32_t* lengths, int64_t capacity, int32_t* columns,
                                                     double* values, int32_t base, cairn_memory memory);

/* Collective. `*matrix` is NULL, or what the previous assembly gave. If no rank has a new entry, that matrix takes the
 * values, as by cairn_matrix_set_values. Otherwise `*matrix` becomes a new one; both are the caller's to destroy. */
CAIRN_API cairn_status cairn_matrix_builder_assemble(cairn_matrix_builder* builder, cairn_matrix** matrix);

/* ---- Vectors: NULL for `rows` means this rank's first `count` ---- */

typedef struct cairn_vector_builder cairn_vector_builder;

/* Collective. It changes `vector`, whose entries it keeps alive. */
CAIRN_API cairn_status cairn_vector_builder_create(cairn_vector* vector, int32_t origin,
                                                   cairn_vector_builder** builder);
CAIRN_API void cairn_vector_builder_destroy(cairn_vector_builder* builder);

/* This rank's entries change at once. */
CAIRN_API cairn_status cairn_vector_builder_put(cairn_vector_builder* builder, cairn_update update, int32_t count,
                                                const int32_t* rows, const double* values, cairn_memory memory,
                                                int32_t* skipped);
/* Collective. Delivers the additions to other ranks' rows. */
CAIRN_API cairn_status cairn_vector_builder_assemble(cairn_vector_builder* builder);

/* Reads some of this rank's entries, of which the first has the number `first_row`. */
CAIRN_API cairn_status cairn_vector_get_entries(const cairn_vector* vector, int32_t first_row, int32_t count,
                                                const int32_t* rows, double* values, cairn_memory memory);

#ifdef __cplusplus
}
#endif

#endif
