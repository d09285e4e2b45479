/* Bad input, and where Cairn differs from hypre. */
#include "messages.h"
#include "support.h"

#define CHECK_FAILS(call, codes, cause) \
  (start_listening(), CHECK_RAISES(call, codes), CHECK(strstr(stop_listening(), cause) != NULL))

enum { generic = HYPRE_ERROR_GENERIC, bad_argument = HYPRE_ERROR_ARG };

static void refuses_bad_entries(void) {
  const int first = 10 + 2 * rank, last_rank = rank == ranks - 1;
  HYPRE_IJMatrix a = new_matrix(first, 2, first, 2), none = a;
  CHECK_FAILS(HYPRE_IJMatrixCreate(WORLD, first, last_rank ? first - 2 : first + 1, first, first + 1, &none), generic,
              "must ascend without gap or overlap");
  CHECK(none == NULL);
  CHECK_FAILS(HYPRE_IJMatrixSetObjectType(a, 1111), bad_argument, "must be HYPRE_PARCSR");
  CHECK_FAILS(set_entry(a, first, 9, 1), generic, "column 9 is not among the columns, 10 to");
  CHECK_FAILS(add_entry(a, 999, first, 1), generic, "row 999 is not among the rows");
  CHECK_FAILS(HYPRE_IJMatrixSetValues(a, 1, &(int){-1}, &first, &first, NULL), bad_argument, "argument 3 must be 0");
  CHECK_FAILS(HYPRE_IJMatrixSetValues(a, 1, NULL, &first, &first, NULL), bad_argument, "argument 6 is null");
  CHECK_FAILS(HYPRE_IJMatrixGetValues(a, 1, NULL, &(int){first + 2}, &(int){10}, &(double){0}), generic,
              "is not among this rank's rows");

  set_entry(a, first, first, last_rank ? NAN : 1);
  CHECK_FAILS(HYPRE_IJMatrixAssemble(a), generic, "row");
  set_entry(a, first, first, 2);
  CHECK(HYPRE_IJMatrixAssemble(a) == 0 && entry(a, first, first) == 2);
  HYPRE_IJMatrixDestroy(a);
}

static void refuses_bad_files(void) {
  HYPRE_IJVector b;
  char path[32];
  snprintf(path, sizeof path, "bad.%05d", rank);
  FILE* file = fopen(path, "w");
  fprintf(file, "%d %d\n%d 1\n", rank, rank, rank == ranks - 1 ? 77 : rank);
  fclose(file);
  CHECK_FAILS(HYPRE_IJVectorRead("bad", WORLD, HYPRE_PARCSR, &b), generic, "line 2: row 77 is not among");
  CHECK_FAILS(HYPRE_IJVectorRead("absent", WORLD, HYPRE_PARCSR, &b), generic, "cannot open absent.00000");
  CHECK(b == NULL);
}

static HYPRE_Int fail_on_rank_0(HYPRE_Solver data, HYPRE_ParCSRMatrix a, HYPRE_ParVector r, HYPRE_ParVector z) {
  (void)data, (void)a, (void)r, (void)z;
  return rank == 0;
}

static void refuses_bad_solves(void) {
  const Grid grid = new_grid(0, 0, 0);
  const Vector longer = new_vector(grid.first, grid.rows + (rank == ranks - 1));
  HYPRE_Solver amg = new_one_cycle(), gmres;
  HYPRE_ParCSRGMRESCreate(WORLD, &gmres);
  CHECK_FAILS(HYPRE_BoomerAMGSetCoarsenType(amg, 55), bad_argument, "55, which is no CoarsenType");
  CHECK_FAILS(HYPRE_BoomerAMGSetCycleRelaxType(amg, 18, 4), bad_argument, "argument 3 must be 1, 2 or 3");
  CHECK_FAILS(HYPRE_BoomerAMGSetTol(gmres, 0), bad_argument, "is not a BoomerAMG solver");
  CHECK_FAILS(HYPRE_ParCSRGMRESSetTol(gmres, NAN), bad_argument, "must be 0 or more");
  CHECK_FAILS(HYPRE_BoomerAMGSolve(amg, SYSTEM(grid)), generic, "needs a successful setup");
  CHECK_FAILS(HYPRE_ParCSRGMRESSolve(gmres, grid.a.par, longer.par, grid.x.par), generic, "are needed");
  CHECK_FAILS(HYPRE_ParCSRMatrixMatvec(1, grid.a.par, grid.b.par, 0, rank == 0 ? NULL : grid.x.par), generic,
              "argument 5 is null");

  HYPRE_ParCSRGMRESSetPrecond(gmres, fail_on_rank_0, fail_on_rank_0, NULL);
  CHECK_FAILS(HYPRE_ParCSRGMRESSetup(gmres, SYSTEM(grid)), generic, "the preconditioner's setup failed");
  CHECK_FAILS(HYPRE_ParCSRGMRESSolve(gmres, SYSTEM(grid)), generic, "stopped the solve");

  /* An error that is still in the flag does not pass for the preconditioner's. */
  HYPRE_ParCSRGMRESSetPrecond(gmres, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
  HYPRE_BoomerAMGSetMaxIter(amg, 2);
  HYPRE_BoomerAMGSetMaxIter(amg, -1);
  HYPRE_ParCSRGMRESSetup(gmres, SYSTEM(grid));
  CHECK_RAISES(HYPRE_ParCSRGMRESSolve(gmres, SYSTEM(grid)), bad_argument);
  CHECK(grid_residual(&grid) <= 1e-8);
  HYPRE_ParCSRGMRESDestroy(gmres);
  HYPRE_BoomerAMGDestroy(amg);
  HYPRE_IJVectorDestroy(longer.ij);
  destroy_grid(&grid);
}

static void a_pattern_may_grow_under_a_solver(void) {
  const Grid grid = new_grid(0, 0, 0);
  HYPRE_Solver amg;
  double before = 0, after = 0;
  HYPRE_BoomerAMGCreate(&amg);
  HYPRE_BoomerAMGSetup(amg, SYSTEM(grid));
  if (rank == 0) add_entry(grid.a.ij, grid_rows - 1, 0, -0.5);
  HYPRE_IJMatrixAssemble(grid.a.ij);
  if (rank == ranks - 1) CHECK(entry(grid.a.ij, grid_rows - 1, 0) == -0.5);
  CHECK(HYPRE_BoomerAMGSolve(amg, SYSTEM(grid)) == 0);
  CHECK(grid_residual(&grid) > 1e-3); /* of the former matrix */
  HYPRE_ParVectorInnerProd(grid.b.par, grid.b.par, &before);
  HYPRE_ParCSRMatrixMatvec(-1, grid.a.par, grid.x.par, 1, grid.b.par);
  HYPRE_IJVectorInnerProd(grid.b.ij, grid.b.ij, &after);
  CHECK(sqrt(after / before) <= 1e-8);
  HYPRE_BoomerAMGDestroy(amg);
  destroy_grid(&grid);
}

static void without_a_tolerance_hypres_is_enough(void) {
  const Grid grid = new_grid(0, 0, 0);
  HYPRE_Solver pcg;
  HYPRE_ParCSRPCGCreate(WORLD, &pcg);
  double residual = 1;
  for (int limit = 40; limit < 200 && residual > 1e-6; limit += 4) {
    HYPRE_ParVectorSetConstantValues(grid.x.par, 0);
    HYPRE_ParCSRPCGSetMaxIter(pcg, limit);
    const int error = raised(HYPRE_ParCSRPCGSolve(pcg, SYSTEM(grid)));
    residual = grid_residual(&grid);
    CHECK(error == (residual > 1e-6 ? HYPRE_ERROR_CONV : 0));
  }
  CHECK(residual > 1e-8 && residual <= 1e-6);
  HYPRE_ParCSRPCGDestroy(pcg);
  destroy_grid(&grid);
}

static void a_setting_after_the_setup_is_said_to_wait(void) {
  const Grid grid = new_grid(0, 0, 0);
  HYPRE_Solver amg = new_one_cycle();
  HYPRE_BoomerAMGSetNumSweeps(amg, 1);
  HYPRE_BoomerAMGSetup(amg, SYSTEM(grid));
  for (int sweeps = 1; sweeps <= 2; ++sweeps) {
    HYPRE_BoomerAMGSetNumSweeps(amg, sweeps);
    start_listening();
    HYPRE_BoomerAMGSolve(amg, SYSTEM(grid));
    CHECK((strstr(stop_listening(), "takes effect at the next one") != NULL) == (sweeps == 2 && rank == 0));
  }
  HYPRE_BoomerAMGDestroy(amg);
  destroy_grid(&grid);
}

static void refuses_rows_and_arrays_without_room(void) {
  HYPRE_IJMatrix a = new_matrix(rank, 1, rank, 1);
  set_entry(a, rank, rank, 1);
  int column = -7;
  CHECK_FAILS(HYPRE_IJMatrixGetValues(a, -1, &(int){0}, &(int){rank}, &column, &(double){0}), generic, "room for 0");
  CHECK(column == -7);
  CHECK_FAILS(HYPRE_ParCSRMatrixGetRow(assemble(a).par, rank + 1, &column, NULL, NULL), bad_argument,
              "this rank has rows");
  HYPRE_IJMatrixDestroy(a);
  CHECK_FAILS(hypre_CTAlloc(double, -1, HYPRE_MEMORY_HOST) ? 0 : HYPRE_GetError(), HYPRE_ERROR_MEMORY, "no room");
}

static void a_wide_matrix_takes_entries_for_other_ranks(void) {
  HYPRE_IJMatrix a = new_matrix(-4 + rank, 1, 50 + 2 * rank, 2);
  add_entry(a, -4 + (rank + 1) % ranks, 51, 1 + (rank + 1) % ranks);
  assemble(a);
  CHECK(entry(a, -4 + rank, 51) == 1 + rank);
  HYPRE_IJMatrixDestroy(a);
}

static void on_the_host_device_memory_is_host_memory(void) {
  HYPRE_MemoryLocation location;
  HYPRE_SetExecutionPolicy(HYPRE_EXEC_HOST);
  HYPRE_SetMemoryLocation(HYPRE_MEMORY_DEVICE);
  CHECK(HYPRE_GetMemoryLocation(&location) == 0 && location == HYPRE_MEMORY_DEVICE);
  const Grid grid = new_grid(2, 0, 0.5);
  if (grid.rows > 0) CHECK(entry(grid.a.ij, 3 + grid.first, 2 + grid.first) == -1.5);
  if (grid.rows > 0) CHECK(element(grid.b, 2 + grid.first) == right_side(grid.first));
  destroy_grid(&grid);
  HYPRE_SetMemoryLocation(HYPRE_MEMORY_HOST);
  HYPRE_SetExecutionPolicy(HYPRE_EXEC_UNDEFINED);
}

static void objects_mix_if_their_ranks_are_the_same(void) {
#ifndef HYPRE_SEQUENTIAL
  MPI_Comm twin;
  HYPRE_ParVector on_world, on_twin, on_self;
  double product = 0;
  MPI_Comm_dup(WORLD, &twin);
  HYPRE_ParVectorCreate(WORLD, ranks, NULL, &on_world);
  HYPRE_ParVectorCreate(twin, ranks, NULL, &on_twin);
  HYPRE_ParVectorCreate(MPI_COMM_SELF, 1, NULL, &on_self);
  MPI_Comm_free(&twin);
  HYPRE_ParVectorSetConstantValues(on_world, 2);
  HYPRE_ParVectorCopy(on_world, on_twin);
  CHECK(HYPRE_ParVectorInnerProd(on_twin, on_world, &product) == 0 && product == 4 * ranks);
  if (ranks > 1) CHECK_FAILS(HYPRE_ParVectorCopy(on_world, on_self), generic, "different ranks");
  HYPRE_ParVectorDestroy(on_world);
  HYPRE_ParVectorDestroy(on_twin);
  HYPRE_ParVectorDestroy(on_self);
  CHECK_FAILS(HYPRE_ParVectorCreate(MPI_COMM_NULL, 1, NULL, &on_self), generic, "MPI_COMM_NULL");
#endif
}

int main(void) {
  void (*const tests[])(void) = {refuses_bad_entries,
                                 refuses_bad_files,
                                 refuses_bad_solves,
                                 a_pattern_may_grow_under_a_solver,
                                 without_a_tolerance_hypres_is_enough,
                                 a_setting_after_the_setup_is_said_to_wait,
                                 refuses_rows_and_arrays_without_room,
                                 a_wide_matrix_takes_entries_for_other_ranks,
                                 on_the_host_device_memory_is_host_memory,
                                 objects_mix_if_their_ranks_are_the_same};
  return run_tests(tests, COUNT(tests));
}
