/* hypre's settings give, bit for bit, the solve that Cairn's own API gives with the documented options. */
#include "messages.h"
#include "support.h"

#ifdef HYPRE_SEQUENTIAL
#include <cairn.h>
#else
#include <cairn_mpi.h>
#endif

/* `options` is as "name=value name=value". */
static void solve_in_cairn(const Grid* grid, const char* options, const int* kinds, double* answer) {
  int64_t offsets[grid_rows + 1] = {0}, columns[5 * grid_rows];
  double values[5 * grid_rows], sides[grid_rows];
  for (int row = 0, count = 0; row < grid->rows; offsets[++row] = count) {
    sides[row] = right_side(grid->first + row);
    for (int column = 0; column < grid_rows; ++column) {
      const double value = grid_entry(grid, grid->first + row, column);
      if (value != 0) values[count] = value, columns[count++] = column;
    }
  }
  cairn_context* context;
  cairn_matrix* a;
  cairn_vector *b, *x;
  cairn_solver* solver;
#ifdef HYPRE_SEQUENTIAL
  cairn_context_create("auto", &context);
#else
  cairn_context_create_mpi("auto", WORLD, &context);
#endif
  cairn_matrix_create_csr(context, grid->rows, grid->rows, offsets, columns, values, 0, CAIRN_MEMORY_HOST, &a);
  cairn_vector_create(context, grid->rows, &b);
  cairn_vector_create(context, grid->rows, &x);
  cairn_vector_set_values(b, sides, CAIRN_MEMORY_HOST);
  cairn_solver_create(context, &solver);
  char name[64], value[64];
  for (int used = 0; sscanf(options, " %63[^=]=%63s%n", name, value, &used) == 2; options += used) {
    CHECK(cairn_solver_set_option(solver, name, value) == CAIRN_SUCCESS);
  }
  if (kinds != NULL) cairn_solver_set_components(solver, grid->rows, kinds, CAIRN_MEMORY_HOST);
  CHECK(cairn_solver_setup(solver, a) == CAIRN_SUCCESS && cairn_solver_solve(solver, b, x) == CAIRN_SUCCESS);
  cairn_vector_get_values(x, answer, CAIRN_MEMORY_HOST);
  cairn_solver_destroy(solver);
  cairn_vector_destroy(x);
  cairn_vector_destroy(b);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
}

/* Solves twice by PCG, and destroys `amg`. `warning` is all that should be printed, and by one rank. */
static void expect(HYPRE_Solver amg, const char* options, const int* kinds, const char* warning) {
  const Grid grid = new_grid(3, 0, 0);
  double found[grid_rows], expected[grid_rows];
  HYPRE_Solver pcg;
  HYPRE_ParCSRPCGCreate(WORLD, &pcg);
  HYPRE_ParCSRPCGSetPrecond(pcg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
  start_listening();
  for (int round = 0; round < 2; ++round) {
    HYPRE_ParVectorSetConstantValues(grid.x.par, 0);
    HYPRE_ParCSRPCGSetup(pcg, SYSTEM(grid));
    HYPRE_ParCSRPCGSolve(pcg, SYSTEM(grid));
  }
  const char* printed = stop_listening();
  check_that(strcmp(printed, rank == 0 ? warning : "") == 0, printed, options, __LINE__);
  HYPRE_IJVectorGetValues(grid.x.ij, grid.rows, NULL, found);
  solve_in_cairn(&grid, options, kinds, expected);
  check_that(memcmp(found, expected, grid.rows * sizeof(double)) == 0, "the same bits", options, __LINE__);
  HYPRE_ParCSRPCGDestroy(pcg);
  HYPRE_BoomerAMGDestroy(amg);
  destroy_grid(&grid);
}

static void what_is_unset_gets_cairns_default(void) {
  HYPRE_Solver amg;
  HYPRE_BoomerAMGCreate(&amg);
  expect(amg, "", NULL, "");
  expect(new_one_cycle(), "", NULL, "");
}

static void choices_that_cairn_has_are_silent(void) {
  HYPRE_Solver amg = new_one_cycle();
  HYPRE_BoomerAMGSetOldDefault(amg);
  HYPRE_BoomerAMGSetCoarsenType(amg, 10);
  HYPRE_BoomerAMGSetInterpType(amg, 14);
  HYPRE_BoomerAMGSetPMaxElmts(amg, 3);
  HYPRE_BoomerAMGSetRelaxType(amg, 7);
  HYPRE_BoomerAMGSetRelaxWt(amg, 0.7);
  HYPRE_BoomerAMGSetNumSweeps(amg, 2);
  HYPRE_BoomerAMGSetRelaxOrder(amg, 1);
  HYPRE_BoomerAMGSetMaxCoarseSize(amg, 9);
  HYPRE_BoomerAMGSetStrongThreshold(amg, 0.6);
  HYPRE_BoomerAMGSetCycleType(amg, 2);
  HYPRE_BoomerAMGSetKeepTranspose(amg, 1);
  expect(amg,
         "coarsening=hmis interpolation=extended max_interpolation_entries=3 smoother=jacobi smoother_weight=0.7 "
         "sweeps=2 coarse_sweeps=2 sweep_order=fc max_coarse_rows=9 strength_threshold=0.6 cycle=w",
         NULL, "");

  amg = new_one_cycle();
  HYPRE_BoomerAMGSetAggNumLevels(amg, 1);
  HYPRE_BoomerAMGSetAggInterpType(amg, 4);
  HYPRE_BoomerAMGSetRelaxType(amg, 16);
  HYPRE_BoomerAMGSetChebyOrder(amg, 3);
  HYPRE_BoomerAMGSetChebyEigEst(amg, 5);
  HYPRE_BoomerAMGSetTruncFactor(amg, 0.4);
  HYPRE_BoomerAMGSetCycleRelaxType(amg, 9, 3);
  expect(amg,
         "aggressive_levels=1 aggressive_interpolation=multipass smoother=chebyshev chebyshev_degree=3 "
         "eigenvalue_steps=5 truncation_factor=0.4",
         NULL, "");
}

static void systems_are_passed_on(void) {
  HYPRE_Solver amg = new_one_cycle();
  HYPRE_BoomerAMGSetNumFunctions(amg, 2);
  expect(amg, "unknowns_per_node=2", NULL, "");

  int kinds[grid_rows];
  for (int row = 0; row < grid_rows; ++row) kinds[row] = row / 40 % 5;
  amg = new_one_cycle();
  HYPRE_BoomerAMGSetNumFunctions(amg, 5);
  HYPRE_BoomerAMGSetDofFunc(amg, kinds);
  expect(amg, "", kinds, "");
}

static void a_missing_choice_warns_once(void) {
  HYPRE_Solver amg = new_one_cycle();
  HYPRE_BoomerAMGSetOldDefault(amg);
  expect(amg, "coarsening=hmis interpolation=extended_i", NULL,
         "cairn: warning: CoarsenType 6 asks for Falgout coarsening, which Cairn lacks; it uses coarsening=hmis\n"
         "cairn: warning: InterpType 0 suits only the coarsening that Cairn lacks; it uses interpolation=extended_i\n");

  amg = new_one_cycle();
  HYPRE_BoomerAMGSetLevelNonGalerkinTol(amg, 0, 0);
  HYPRE_BoomerAMGSetLevelNonGalerkinTol(amg, 0.05, 2);
  expect(amg, "", NULL,
         "cairn: warning: LevelNonGalerkinTol (level 2) 0.05 asks for sparsified coarse matrices, which Cairn lacks; "
         "it uses Galerkin products\n");

  amg = new_one_cycle();
  HYPRE_BoomerAMGSetCycleRelaxType(amg, 18, 1);
  HYPRE_BoomerAMGSetCycleRelaxType(amg, 16, 2);
  expect(amg, "smoother=chebyshev", NULL,
         "cairn: warning: CycleRelaxType (down) 18 gives way to CycleRelaxType (up) 16, since Cairn has one smoother; "
         "it uses smoother=chebyshev\n");

  amg = new_one_cycle();
  HYPRE_BoomerAMGSetCycleNumSweeps(amg, 0, 1);
  HYPRE_BoomerAMGSetCycleNumSweeps(amg, 2, 2);
  expect(amg, "down_sweeps=0 up_sweeps=2", NULL,
         "cairn: warning: PCG needs a symmetric matrix and cycle, which these are not; Cairn uses krylov=gmres\n");
}

/* A number is either refused at once, or gives options with which Cairn solves. */
static void every_numbered_choice_solves(void) {
  HYPRE_Int (*const setters[])(HYPRE_Solver, HYPRE_Int) = {
      HYPRE_BoomerAMGSetCoarsenType, HYPRE_BoomerAMGSetInterpType, HYPRE_BoomerAMGSetAggInterpType,
      HYPRE_BoomerAMGSetRelaxType,   HYPRE_BoomerAMGSetRelaxOrder, HYPRE_BoomerAMGSetRestriction,
      HYPRE_BoomerAMGSetCycleType,   HYPRE_BoomerAMGSetFCycle};
  const Grid grid = new_grid(0, 0, 0.5);
  HYPRE_Solver gmres;
  HYPRE_ParCSRGMRESCreate(WORLD, &gmres);
  int solved = 0;
  start_listening();
  for (int k = 0; k < COUNT(setters); ++k) {
    for (int number = -1; number <= 100; ++number) {
      HYPRE_Solver amg = new_one_cycle();
      if (setters[k] == HYPRE_BoomerAMGSetAggInterpType) HYPRE_BoomerAMGSetAggNumLevels(amg, 1);
      if (raised(setters[k](amg, number)) != HYPRE_ERROR_ARG) {
        HYPRE_ParCSRGMRESSetPrecond(gmres, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
        HYPRE_ParVectorSetConstantValues(grid.x.par, 0);
        HYPRE_ParCSRGMRESSetup(gmres, SYSTEM(grid));
        CHECK_RAISES(HYPRE_ParCSRGMRESSolve(gmres, SYSTEM(grid)), 0);
        CHECK(grid_residual(&grid) <= 1e-8);
        ++solved;
      }
      HYPRE_BoomerAMGDestroy(amg);
    }
  }
  stop_listening();
  CHECK(solved > 60);
  HYPRE_ParCSRGMRESDestroy(gmres);
  destroy_grid(&grid);
}

static void check_linear(int cycles) {
  const Grid grid = new_grid(0, 0, 0);
  HYPRE_Solver amg = new_one_cycle();
  HYPRE_BoomerAMGSetMaxIter(amg, cycles);
  HYPRE_BoomerAMGSetup(amg, SYSTEM(grid));
  HYPRE_ParVectorSetConstantValues(grid.x.par, 0);
  HYPRE_BoomerAMGSolve(amg, SYSTEM(grid));
  double first[grid_rows];
  for (int row = 0; row < grid.rows; ++row) first[row] = element(grid.x, grid.first + row);
  HYPRE_ParVectorScale(3, grid.b.par);
  HYPRE_ParVectorSetConstantValues(grid.x.par, 0);
  HYPRE_BoomerAMGSolve(amg, SYSTEM(grid));
  double difference = 0, size = 0;
  for (int row = 0; row < grid.rows; ++row) {
    difference += fabs(element(grid.x, grid.first + row) - 3 * first[row]);
    size += fabs(first[row]);
  }
  CHECK(grid.rows == 0 || difference < 1e-13 * size);
  HYPRE_BoomerAMGDestroy(amg);
  destroy_grid(&grid);
}

static void cycles_for_the_programs_own_method_are_linear(void) {
  check_linear(1);
  check_linear(2);
}

int main(void) {
  void (*const tests[])(void) = {what_is_unset_gets_cairns_default,
                                 choices_that_cairn_has_are_silent,
                                 systems_are_passed_on,
                                 a_missing_choice_warns_once,
                                 every_numbered_choice_solves,
                                 cycles_for_the_programs_own_method_are_linear};
  return run_tests(tests, COUNT(tests));
}
