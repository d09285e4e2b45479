/* Multi-segment wells of a reservoir, and the weights of preconditioner=cpr. Include cairn.h.
 *
 *   | A  C^T | | x   |   | r   |
 *   | B  D   | | x_w | = | r_w |
 *
 * x has `cell_unknowns` numbers for each cell, and x_w has `segment_unknowns` for each segment of each well. A well
 * belongs to the rank that gives it, and may touch the cells of any rank. Every call but destroy is collective. */
#ifndef CAIRN_WELLS_H
#define CAIRN_WELLS_H

#include "solver.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cairn_wells cairn_wells;

/* Block CSR with a row for each of this rank's segments, well after well. `offsets` counts blocks and starts at the
 * base. A block is stored row by row. Columns may come in any order, and duplicates add up. */
typedef struct cairn_well_blocks {
  const int64_t* offsets;
  const int64_t* columns;
  const double* values;
} cairn_well_blocks;

/* `segment_offsets` has local_wells + 1 entries and starts at `base`. The columns of `b` and `c` are global cells, and
 * their blocks are segment_unknowns x cell_unknowns. The columns of `d` are segments of the row's own well, the first
 * of which is `base`. All arrays lie in `memory`, and are free again on return. Messages count wells over all ranks. */
CAIRN_API cairn_status cairn_wells_create(cairn_context* context, int64_t local_cells, int cell_unknowns,
                                          int64_t local_wells, const int64_t* segment_offsets, int segment_unknowns,
                                          const cairn_well_blocks* b, const cairn_well_blocks* c,
                                          const cairn_well_blocks* d, int base, cairn_memory memory,
                                          cairn_wells** wells);
CAIRN_API void cairn_wells_destroy(cairn_wells* wells);

/* New values for the same blocks, in the same order. After a failure the former values still hold. */
CAIRN_API cairn_status cairn_wells_set_values(cairn_wells* wells, const double* b, const double* c, const double* d,
                                              cairn_memory memory);

/* y -= C^T D^-1 B x. It may return before the stream has finished. */
CAIRN_API cairn_status cairn_wells_apply(const cairn_wells* wells, const cairn_vector* x, cairn_vector* y);
/* r -= C^T D^-1 r_w, before the solve. */
CAIRN_API cairn_status cairn_wells_eliminate(const cairn_wells* wells, const cairn_vector* r_w, cairn_vector* r);
/* x_w = D^-1 (r_w - B x), after the solve. */
CAIRN_API cairn_status cairn_wells_recover(const cairn_wells* wells, const cairn_vector* r_w, const cairn_vector* x,
                                           cairn_vector* x_w);

/* The solver then solves (A - C^T D^-1 B) x = r, with the preconditioner that it builds on A. It keeps the wells alive
 * and sees their new values. NULL undoes that. */
CAIRN_API cairn_status cairn_solver_set_wells(cairn_solver* solver, const cairn_wells* wells);

/* The weights with which preconditioner=cpr sums each cell's equations into its pressure equation, one for each row.
 * From the next setup on, the solver keeps the vector alive and reads it at each setup and refresh. NULL returns to
 * quasi-IMPES weights. */
CAIRN_API cairn_status cairn_solver_set_pressure_weights(cairn_solver* solver, const cairn_vector* weights);

#ifdef __cplusplus
}
#endif

#endif
