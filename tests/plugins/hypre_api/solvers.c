/* The solvers. Every check holds for hypre itself too. */
#include "support.h"

typedef struct {
  HYPRE_Int (*create)(MPI_Comm, HYPRE_Solver*);
  HYPRE_Int (*destroy)(HYPRE_Solver);
  HYPRE_Int (*set_tolerance)(HYPRE_Solver, HYPRE_Real);
  HYPRE_Int (*set_preconditioner)(HYPRE_Solver, HYPRE_PtrToParSolverFcn, HYPRE_PtrToParSolverFcn, HYPRE_Solver);
  HYPRE_PtrToParSolverFcn setup, solve;
  HYPRE_Int (*get_iterations)(HYPRE_Solver, HYPRE_Int*);
  HYPRE_Int (*get_residual)(HYPRE_Solver, HYPRE_Real*);
} Method;

#define METHOD(P)                                                                             \
  {                                                                                           \
    P##Create, P##Destroy, P##SetTol, P##SetPrecond, P##Setup, P##Solve, P##GetNumIterations, \
        P##GetFinalRelativeResidualNorm                                                       \
  }

static const Method pcg = METHOD(HYPRE_ParCSRPCG), gmres = METHOD(HYPRE_ParCSRGMRES),
                    flex_gmres = METHOD(HYPRE_ParCSRFlexGMRES), bicgstab = METHOD(HYPRE_ParCSRBiCGSTAB);

static HYPRE_Solver new_solver(const Method* method) {
  HYPRE_Solver solver = NULL;
  method->create(WORLD, &solver);
  method->set_tolerance(solver, 1e-9);
  if (method == &pcg) HYPRE_ParCSRPCGSetTwoNorm(solver, 1);
  return solver;
}

/* Returns the iterations. */
static int solve_with(const Method* method, const Grid* grid, HYPRE_PtrToParSolverFcn apply,
                      HYPRE_PtrToParSolverFcn setup, void* data) {
  HYPRE_Solver solver = new_solver(method);
  int iterations = 0;
  double reported = 0;
  if (apply != NULL) method->set_preconditioner(solver, apply, setup, data);
  HYPRE_ParVectorSetConstantValues(grid->x.par, 0);
  method->setup(solver, SYSTEM(*grid));
  CHECK(method->solve(solver, SYSTEM(*grid)) == 0);
  method->get_iterations(solver, &iterations);
  method->get_residual(solver, &reported);
  const double residual = grid_residual(grid);
  CHECK(residual < 1e-9 && fabs(reported - residual) < 1e-12);
  method->destroy(solver);
  return iterations;
}

typedef struct {
  HYPRE_Solver amg;
  int setups, calls;
} Wrapper;

static HYPRE_Int set_up_wrapper(HYPRE_Solver data, HYPRE_ParCSRMatrix a, HYPRE_ParVector r, HYPRE_ParVector z) {
  Wrapper* wrapper = (Wrapper*)data;
  ++wrapper->setups;
  return HYPRE_BoomerAMGSetup(wrapper->amg, a, r, z);
}

static HYPRE_Int apply_wrapper(HYPRE_Solver data, HYPRE_ParCSRMatrix a, HYPRE_ParVector r, HYPRE_ParVector z) {
  Wrapper* wrapper = (Wrapper*)data;
  ++wrapper->calls;
  return HYPRE_BoomerAMGSolve(wrapper->amg, a, r, z);
}

/* It counts on z arriving as zeros. */
static HYPRE_Int add_quarter(HYPRE_Solver data, HYPRE_ParCSRMatrix a, HYPRE_ParVector r, HYPRE_ParVector z) {
  (void)data, (void)a;
  return HYPRE_ParVectorAxpy(0.25, r, z);
}

static void every_method_takes_every_preconditioner(void) {
  const Method* const methods[] = {&pcg, &gmres, &flex_gmres, &bicgstab};
  for (int k = 0; k < COUNT(methods); ++k) {
    const Method* method = methods[k];
    const Grid grid = new_grid(5, 0.125, method == &pcg ? 0 : 0.5);
    Wrapper wrapper = {new_one_cycle(), 0, 0};
    const int plain = solve_with(method, &grid, NULL, NULL, NULL);
    /* The diagonal is constant, so that scaling changes rounding alone. */
    CHECK(abs(solve_with(method, &grid, HYPRE_ParCSRDiagScale, HYPRE_ParCSRDiagScaleSetup, NULL) - plain) <= 2);
    CHECK(solve_with(method, &grid, add_quarter, HYPRE_ParCSRDiagScaleSetup, NULL) == plain);
    const int with_amg = solve_with(method, &grid, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, wrapper.amg);
    CHECK(2 * with_amg < plain);
    const int wrapped = solve_with(method, &grid, apply_wrapper, set_up_wrapper, &wrapper);
    CHECK(abs(wrapped - with_amg) <= 2 && wrapper.setups == 1 && wrapper.calls >= wrapped);
    HYPRE_BoomerAMGSetMaxIter(wrapper.amg, 3);
    CHECK(solve_with(method, &grid, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, wrapper.amg) < with_amg);
    HYPRE_BoomerAMGDestroy(wrapper.amg);
    destroy_grid(&grid);
  }
}

static void scales_by_the_diagonal(void) {
  const Grid grid = new_grid(0, 4, 0);
  HYPRE_ParCSRDiagScale(NULL, SYSTEM(grid));
  if (grid.rows > 0) CHECK(element(grid.x, grid.first) == right_side(grid.first) / 8);
  destroy_grid(&grid);
}

static void amg_solves_alone(void) {
  const Grid grid = new_grid(1, 0, 0);
  HYPRE_Solver amg = new_one_cycle();
  int iterations = 0;
  double reported = 0;
  HYPRE_BoomerAMGSetup(amg, SYSTEM(grid));
  for (int cycle = 0; cycle < 3; ++cycle) CHECK(HYPRE_BoomerAMGSolve(amg, SYSTEM(grid)) == 0);
  const double after_three = grid_residual(&grid);
  CHECK(after_three < 0.5);

  HYPRE_ParVectorSetConstantValues(grid.x.par, 0);
  HYPRE_BoomerAMGSetMaxIter(amg, 3);
  HYPRE_BoomerAMGSetTol(amg, 1e-7);
  CHECK_RAISES(HYPRE_BoomerAMGSolve(amg, SYSTEM(grid)), HYPRE_ERROR_CONV);
  HYPRE_BoomerAMGGetNumIterations(amg, &iterations);
  CHECK(iterations == 3 && fabs(grid_residual(&grid) / after_three - 1) < 1e-3);

  HYPRE_BoomerAMGSetMaxIter(amg, 100);
  CHECK(HYPRE_BoomerAMGSolve(amg, SYSTEM(grid)) == 0);
  HYPRE_BoomerAMGGetFinalRelativeResidualNorm(amg, &reported);
  CHECK(reported < 1e-7 && fabs(grid_residual(&grid) - reported) < 1e-12);
  HYPRE_BoomerAMGDestroy(amg);
  destroy_grid(&grid);
}

/* On a Laplacian of `width` squared rows. */
static int cycles_with_the_old_defaults(int width) {
  const int first = width * width * rank / ranks, rows = width * width * (rank + 1) / ranks - first;
  HYPRE_IJMatrix ij = new_matrix(first, rows, first, rows);
  for (int row = first; row < first + rows; ++row) {
    set_entry(ij, row, row, 4);
    if (row % width > 0) set_entry(ij, row, row - 1, -1);
    if (row % width < width - 1) set_entry(ij, row, row + 1, -1);
    if (row / width > 0) set_entry(ij, row, row - width, -1);
    if (row / width < width - 1) set_entry(ij, row, row + width, -1);
  }
  const Grid grid = {.a = assemble(ij), .b = new_vector(first, rows), .x = new_vector(first, rows)};
  HYPRE_Solver amg;
  int cycles = 0;
  HYPRE_ParVectorSetConstantValues(grid.b.par, 1);
  HYPRE_BoomerAMGCreate(&amg);
  HYPRE_BoomerAMGSetOldDefault(amg);
  HYPRE_BoomerAMGSetLevelNonGalerkinTol(amg, 0, 1);
  HYPRE_BoomerAMGSetTol(amg, 1e-7);
  HYPRE_BoomerAMGSetMaxIter(amg, 20);
  HYPRE_BoomerAMGSetup(amg, SYSTEM(grid));
  CHECK(HYPRE_BoomerAMGSolve(amg, SYSTEM(grid)) == 0);
  HYPRE_BoomerAMGGetNumIterations(amg, &cycles);
  HYPRE_BoomerAMGDestroy(amg);
  destroy_grid(&grid);
  return cycles;
}

static void the_old_defaults_take_few_cycles_on_any_grid(void) {
  const int few = cycles_with_the_old_defaults(50);
  CHECK(cycles_with_the_old_defaults(250) <= few + 3);
}

static void parasails_preconditions(void) {
  /* hypre's needs rows on every rank. */
  if (ranks > 1) return;
  const Grid grid = new_grid(0, 0, 0);
  HYPRE_Solver sails;
  HYPRE_ParaSailsCreate(WORLD, &sails);
  HYPRE_ParaSailsSetParams(sails, 0.1, 1);
  HYPRE_ParaSailsSetFilter(sails, 0.05);
  HYPRE_ParaSailsSetSym(sails, 1);
  HYPRE_ParaSailsSetLogging(sails, 0);
  const int iterations = solve_with(&pcg, &grid, HYPRE_ParaSailsSolve, HYPRE_ParaSailsSetup, sails);
  CHECK(iterations < solve_with(&pcg, &grid, NULL, NULL, NULL));

  /* It takes no first guess. */
  double once = 0, again = 0;
  HYPRE_ParCSRParaSailsSolve(sails, SYSTEM(grid));
  HYPRE_ParVectorInnerProd(grid.x.par, grid.b.par, &once);
  HYPRE_ParCSRParaSailsSolve(sails, SYSTEM(grid));
  HYPRE_ParVectorInnerProd(grid.x.par, grid.b.par, &again);
  CHECK(once > 0 && again == once);
  HYPRE_ParaSailsDestroy(sails);
  destroy_grid(&grid);
}

static int modifications = 0;
static double first_residual, latest_residual;

static HYPRE_Int allow_more_cycles(HYPRE_Solver amg, HYPRE_Int iteration, HYPRE_Real residual) {
  CHECK(iteration == ++modifications);
  CHECK(iteration == 1 || residual < latest_residual);
  if (iteration == 1) first_residual = residual;
  latest_residual = residual;
  return HYPRE_BoomerAMGSetMaxIter(amg, iteration);
}

static void flexible_gmres_lets_the_program_change_its_preconditioner(void) {
  const Grid grid = new_grid(0, 0, 0.5);
  HYPRE_Solver solver = new_solver(&flex_gmres), amg = new_one_cycle();
  int iterations = 0;
  const int unchanged = solve_with(&flex_gmres, &grid, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
  HYPRE_ParVectorScale(0.5, grid.x.par);
  HYPRE_ParCSRFlexGMRESSetPrecond(solver, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
  HYPRE_FlexGMRESSetModifyPC(solver, allow_more_cycles);
  HYPRE_ParCSRFlexGMRESSetup(solver, SYSTEM(grid));
  CHECK(HYPRE_ParCSRFlexGMRESSolve(solver, SYSTEM(grid)) == 0 && grid_residual(&grid) < 1e-9);
  HYPRE_ParCSRFlexGMRESGetNumIterations(solver, &iterations);
  CHECK(modifications == iterations && iterations < unchanged - 1 && fabs(first_residual - 0.5) < 1e-8);
  HYPRE_ParCSRFlexGMRESDestroy(solver);
  HYPRE_BoomerAMGDestroy(amg);
  destroy_grid(&grid);
}

static void keeps_a_preconditioner_for_new_values_and_matrices(void) {
  Grid grid = new_grid(0, 0, 0);
  const Grid other = new_grid(0, 0.02, 0);
  HYPRE_Solver solver = new_solver(&pcg), amg = new_one_cycle();
  HYPRE_ParCSRPCGSetPrecond(solver, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
  HYPRE_ParCSRPCGSetup(solver, SYSTEM(grid));
  HYPRE_ParCSRPCGSolve(solver, SYSTEM(other));
  CHECK(grid_residual(&other) < 1e-9);

  grid.shift = 0.01;
  HYPRE_IJMatrixInitialize(grid.a.ij);
  for (int row = grid.first; row < grid.first + grid.rows; ++row) add_entry(grid.a.ij, row, row, grid.shift);
  HYPRE_IJMatrixAssemble(grid.a.ij);
  HYPRE_ParCSRPCGSolve(solver, SYSTEM(grid));
  CHECK(grid_residual(&grid) < 1e-9);
  HYPRE_BoomerAMGDestroy(amg);
  HYPRE_ParCSRPCGDestroy(solver);
  destroy_grid(&grid);
  destroy_grid(&other);
}

static void stops_as_told_in_the_generic_spelling(void) {
  const Grid grid = new_grid(0, 0, 0);
  HYPRE_Matrix a = (HYPRE_Matrix)grid.a.par;
  HYPRE_Vector b = (HYPRE_Vector)grid.b.par, x = (HYPRE_Vector)grid.x.par;
  HYPRE_Solver solver = new_solver(&pcg);
  int iterations = 0, converged = 1;
  double b_squared = 0;
  HYPRE_PCGSetPrecond(solver, (HYPRE_PtrToSolverFcn)HYPRE_ParCSRDiagScale,
                      (HYPRE_PtrToSolverFcn)HYPRE_ParCSRDiagScaleSetup, NULL);
  HYPRE_PCGSetMaxIter(solver, 4);
  HYPRE_PCGSetup(solver, a, b, x);
  CHECK_RAISES(HYPRE_PCGSolve(solver, a, b, x), HYPRE_ERROR_CONV);
  HYPRE_PCGGetNumIterations(solver, &iterations);
  HYPRE_PCGGetConverged(solver, &converged);
  CHECK(iterations == 4 && !converged);
  HYPRE_PCGSetTol(solver, 0);
  CHECK(HYPRE_PCGSolve(solver, a, b, x) == 0);

  HYPRE_PCGSetMaxIter(solver, 200);
  HYPRE_PCGSetAbsoluteTol(solver, 1e-3);
  CHECK(HYPRE_PCGSolve(solver, a, b, x) == 0);
  HYPRE_PCGGetConverged(solver, &converged);
  HYPRE_ParVectorInnerProd(grid.b.par, grid.b.par, &b_squared);
  const double left = grid_residual(&grid) * sqrt(b_squared);
  CHECK(converged && left < 1e-3 && left > 2e-4);
  HYPRE_ParCSRPCGDestroy(solver);
  destroy_grid(&grid);
}

int main(void) {
  void (*const tests[])(void) = {every_method_takes_every_preconditioner,
                                 scales_by_the_diagonal,
                                 amg_solves_alone,
                                 the_old_defaults_take_few_cycles_on_any_grid,
                                 parasails_preconditions,
                                 flexible_gmres_lets_the_program_change_its_preconditioner,
                                 keeps_a_preconditioner_for_new_values_and_matrices,
                                 stops_as_told_in_the_generic_spelling};
  return run_tests(tests, COUNT(tests));
}
