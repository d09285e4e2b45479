/* Solvers: a preconditioner and the Krylov method around it. Include cairn.h. */
#ifndef CAIRN_SOLVER_H
#define CAIRN_SOLVER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cairn_solver cairn_solver;

CAIRN_API cairn_status cairn_solver_create(cairn_context* context, cairn_solver** solver);
CAIRN_API void cairn_solver_destroy(cairn_solver* solver);

/* Options that shape the preconditioner take effect at the next setup. All ranks must set the same values, or
 * the next setup, refresh or solve is an error. A name may start with parts of a composite preconditioner, as
 * "pressure.smoother" does. */
CAIRN_API cairn_status cairn_solver_set_option(cairn_solver* solver, const char* name, const char* value);
/* The effective value: after a setup, what it used, or chose for "auto"; smoother weights are among the levels'
 * statistics. The text lasts until the solver's next call. */
CAIRN_API cairn_status cairn_solver_get_option(cairn_solver* solver, const char* name, const char** value);
/* The dotted names of the options that parts were given or have chosen, with spaces between. The text lasts as long. */
CAIRN_API cairn_status cairn_solver_get_part_options(cairn_solver* solver, const char** names);

/* What the caller knows of a system, for the next setup. Each call is collective and copies its input; a size of 0 on
 * all ranks undoes it.
 *   coordinates      of each node in turn, with 1 to 3 dimensions; elasticity's rigid-body modes are made from them
 *   near-null space  up to 16 vectors that A almost maps to zero; it goes before coordinates
 *   components       each unknown's kind, 0 to 63, where the kinds are not interleaved as unknowns_per_node says */
CAIRN_API cairn_status cairn_solver_set_coordinates(cairn_solver* solver, int dimensions, int64_t local_nodes,
                                                    const double* coordinates, cairn_memory memory);
CAIRN_API cairn_status cairn_solver_set_near_null_space(cairn_solver* solver, int count, cairn_vector* const* vectors);
CAIRN_API cairn_status cairn_solver_set_components(cairn_solver* solver, int64_t local_rows, const int* components,
                                                   cairn_memory memory);

/* Collective. The same by name, which may start with parts, as "field0.coordinates" does. A count of 0, or NULL, undoes
 * it. Vectors are copied, and a matrix is kept alive. Rows may be dealt to the ranks in any way, except for the first
 * three below without a part's name, which go with A's.
 *   vectors   "coordinates", "near_null_space", "components", "pressure_weights"
 *             "vertices"            an axis in each vector, with an entry for each column of the gradient
 *   matrices  "gradient"            edges x vertices; it selects preconditioner=auxiliary_space
 *             "curl"                faces x edges, where A is on faces
 *             "edge_interpolation", "face_interpolation"
 *                                   from nodal vector fields with interleaved components, in the place of "vertices"
 *             "subspace"            unknowns x coarse unknowns; it selects preconditioner=subspace
 *             "schur_matrix"        stands for the Schur complement of a split's last field, in either sign */
CAIRN_API cairn_status cairn_solver_set_input_vectors(cairn_solver* solver, const char* name, int count,
                                                      cairn_vector* const* vectors);
CAIRN_API cairn_status cairn_solver_set_input_matrix(cairn_solver* solver, const char* name,
                                                     const cairn_matrix* matrix);

/* Collective. Builds the preconditioner for a square matrix, which the solver keeps alive. */
CAIRN_API cairn_status cairn_solver_setup(cairn_solver* solver, const cairn_matrix* matrix);
/* Collective. Follows new values of that matrix, as far as the option `refresh` says. */
CAIRN_API cairn_status cairn_solver_refresh(cairn_solver* solver);
/* Collective. z = M r, one cycle of the preconditioner, for the caller's own Krylov method. M is linear to the
 * last digits of a double in every precision. It may return before the stream has finished. */
CAIRN_API cairn_status cairn_solver_apply(cairn_solver* solver, const cairn_vector* r, cairn_vector* z);
/* Collective. The same for the transpose of M, as BiCG and adjoint systems need it. CPR, and a part that iterates,
 * have none. */
CAIRN_API cairn_status cairn_solver_apply_transposed(cairn_solver* solver, const cairn_vector* r, cairn_vector* z);
/* Collective. Solves A x = b, starting from x. Success means that |b - A x| <= tolerance |b| was checked. */
CAIRN_API cairn_status cairn_solver_solve(cairn_solver* solver, const cairn_vector* b, cairn_vector* x);
/* Collective. The same for `count` right-hand sides, which share each pass over the matrix. The statistics are those of
 * the worst. */
CAIRN_API cairn_status cairn_solver_solve_many(cairn_solver* solver, int count, cairn_vector* const* b,
                                               cairn_vector* const* x);
/* Collective. Independent vectors that a singular A maps to zero, which the next solve checks; a count of 0 undoes it.
 * They are copied. Solutions are made orthogonal to them. */
CAIRN_API cairn_status cairn_solver_set_null_space(cairn_solver* solver, int count, cairn_vector* const* vectors);

/* Collective. Writes a new folder, whole or not at all, from which `cairn solve FOLDER` repeats the solve: the matrix,
 * b, the first guess x, the options, and what the solver was told of the system. It needs no setup. b and x may be
 * NULL. Callbacks and wells are left out, and the folder says so. */
CAIRN_API cairn_status cairn_solver_dump(cairn_solver* solver, const cairn_matrix* matrix, const cairn_vector* b,
                                         const cairn_vector* x, const char* folder);

/* y = f(x) on this rank's parts, which lie in the back end's memory. Returns 0, or nonzero to stop the solve. */
typedef int (*cairn_apply_function)(const double* x, double* y, void* user);
/* The solve uses `apply` in place of the matrix, or of AMG; NULL undoes that. With both set it needs no setup. The
 * stream is idle when `apply` starts, and its work must be finished or queued on that stream when it returns. */
CAIRN_API cairn_status cairn_solver_set_operator(cairn_solver* solver, cairn_apply_function apply, void* user);
CAIRN_API cairn_status cairn_solver_set_preconditioner(cairn_solver* solver, cairn_apply_function apply, void* user);

/* Hears of each level that setup builds (`stage` "setup", the level, its rows) and of each iteration ("solve", the
 * iteration, the estimated relative residual). Returns 0, or nonzero to stop. Set it on all ranks or on none. */
typedef int (*cairn_monitor_function)(const char* stage, int step, double value, void* user);
CAIRN_API cairn_status cairn_solver_set_monitor(cairn_solver* solver, cairn_monitor_function monitor, void* user);

/* Of the latest setup and solve. `name` is "iterations", "fallbacks", "residual" (true and relative), "setup_ms",
 * "solve_ms", "levels", "grid_complexity", "operator_complexity" or "phases". */
CAIRN_API cairn_status cairn_solver_get_statistic(const cairn_solver* solver, const char* name, double* value);
/* Level 0 is the finest. `name` is "rows", "nonzeros", "interpolation_nonzeros", "smoother_weight", "aggressive"
 * (0 or 1) or "active_ranks", those that own rows of it. These are of this rank alone: "bytes", which the level's
 * operators take; "neighbours", the ranks to which a sweep sends; and "messages" and "message_bytes", which a cycle
 * sends during one visit to the level. */
CAIRN_API cairn_status cairn_solver_get_level_statistic(const cairn_solver* solver, int level, const char* name,
                                                        double* value);
/* With the option timers=on, the time that the latest setup and solve spent in each of "phases" phases, and the bytes
 * that a phase had to move (0 where they are not counted). `level` is -1 for a phase that belongs to no level. */
CAIRN_API cairn_status cairn_solver_get_phase(const cairn_solver* solver, int index, const char** name, int* level,
                                              double* milliseconds, double* bytes);

#ifdef __cplusplus
}
#endif

#endif
