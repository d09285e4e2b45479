#include <cairn_hypre.h>
#include <gmock/gmock.h>

#include "tests/plugins/hypre/system.hpp"

namespace {

using ::testing::HasSubstr;

constexpr double tolerance = 1e-11;

// Solves from zero with one of hypre's methods, and returns the iterations.
using Method = int (*)(System&, HYPRE_PtrToParSolverFcn apply, HYPRE_PtrToParSolverFcn setup, HYPRE_Solver);

#define METHOD(NAME, PREPARE)                                                                        \
  [](System& system, HYPRE_PtrToParSolverFcn apply, HYPRE_PtrToParSolverFcn setup, HYPRE_Solver m) { \
    HYPRE_Solver krylov = nullptr;                                                                   \
    HYPRE_Int iterations = 0;                                                                        \
    HYPRE_ParCSR##NAME##Create(MPI_COMM_WORLD, &krylov);                                             \
    HYPRE_ParCSR##NAME##SetTol(krylov, tolerance);                                                   \
    HYPRE_ParCSR##NAME##SetMaxIter(krylov, 200);                                                     \
    HYPRE_ParCSR##NAME##SetPrecond(krylov, apply, setup, m);                                         \
    PREPARE;                                                                                         \
    HYPRE_ParVectorSetConstantValues(system.x, 0);                                                   \
    HYPRE_ParCSR##NAME##Setup(krylov, system.a, system.b, system.x);                                 \
    HYPRE_ParCSR##NAME##Solve(krylov, system.a, system.b, system.x);                                 \
    HYPRE_ParCSR##NAME##GetNumIterations(krylov, &iterations);                                       \
    HYPRE_ParCSR##NAME##Destroy(krylov);                                                             \
    return static_cast<int>(iterations);                                                             \
  }

const Method pcg = METHOD(PCG, HYPRE_PCGSetTwoNorm(krylov, 1));
const Method gmres = METHOD(GMRES, HYPRE_GMRESSetKDim(krylov, 30));
const Method flexible_gmres = METHOD(FlexGMRES, HYPRE_FlexGMRESSetKDim(krylov, 30));
const Method bicgstab = METHOD(BiCGSTAB, );

class Plugin : public ::testing::Test {
 protected:
  void SetUp() override {
    HYPRE_ClearAllErrors();
    ASSERT_EQ(cairn_hypre_create("auto", MPI_COMM_WORLD, &amg_), 0) << cairn_hypre_last_error();
  }
  void TearDown() override { cairn_hypre_destroy(amg_); }

  int solve(Method method, System& system) {
    const int iterations = method(system, cairn_hypre_solve, cairn_hypre_setup, amg_);
    EXPECT_EQ(HYPRE_GetError(), 0) << cairn_hypre_last_error();
    EXPECT_LE(system.relative_residual(), tolerance);
    return iterations;
  }

  void expect_to_beat_diagonal_scaling(Method method, const Problem& problem) {
    System system(problem);
    const int iterations = solve(method, system);
    EXPECT_LT(4 * iterations, method(system, HYPRE_ParCSRDiagScale, HYPRE_ParCSRDiagScaleSetup, nullptr));
    HYPRE_ClearAllErrors();  // diagonal scaling may not have converged
  }

  double statistic(const char* name) {
    cairn_solver* solver = nullptr;
    double value = 0;
    EXPECT_EQ(cairn_hypre_get_solver(amg_, &solver), 0);
    EXPECT_EQ(cairn_solver_get_statistic(solver, name, &value), CAIRN_SUCCESS);
    return value;
  }

  static void expect_error(HYPRE_Int code, const char* cause) {
    EXPECT_EQ(code, HYPRE_ERROR_GENERIC);
    EXPECT_NE(HYPRE_CheckError(HYPRE_GetError(), HYPRE_ERROR_GENERIC), 0);
    EXPECT_THAT(cairn_hypre_last_error(), HasSubstr(cause));
    HYPRE_ClearAllErrors();
  }

  HYPRE_Solver amg_ = nullptr;
};

TEST_F(Plugin, PreconditionsAllFourMethodsOnASymmetricMatrix) {
  for (const Method method : {pcg, gmres, flexible_gmres, bicgstab}) expect_to_beat_diagonal_scaling(method, {});
}

TEST_F(Plugin, PreconditionsTheOtherThreeUnderAWind) {
  for (const Method method : {gmres, flexible_gmres, bicgstab}) expect_to_beat_diagonal_scaling(method, {48, 0.3});
}

TEST_F(Plugin, IsLinearEnoughForGmresToNeedNoMoreIterationsThanTheFlexibleForm) {
  System system({});
  EXPECT_EQ(solve(gmres, system), solve(flexible_gmres, system));
}

TEST_F(Plugin, TakesRowsThatCountFromOneAndARankWithoutAny) {
  Problem problem;
  problem.base = 1;
  problem.first_rank_is_empty = true;
  expect_to_beat_diagonal_scaling(pcg, problem);
}

#if HYPRE_RELEASE_NUMBER >= 30000
TEST_F(Plugin, IsAcceptedAsAWholeBySetPreconditioner) {
  const Method whole = METHOD(PCG, HYPRE_PCGSetTwoNorm(krylov, 1); HYPRE_PCGSetPreconditioner(krylov, m));
  for (const int side : {48, 30}) {
    System system({side});
    const int iterations = whole(system, HYPRE_ParCSRDiagScale, HYPRE_ParCSRDiagScaleSetup, amg_);
    EXPECT_LE(system.relative_residual(), tolerance);
    EXPECT_EQ(iterations, solve(pcg, system));
  }
}
#endif

TEST_F(Plugin, WithOneExactLevelInvertsTheMatrix) {
  System system({9, 2.0});
  ASSERT_EQ(cairn_hypre_setup(amg_, system.a, nullptr, nullptr), 0);
  HYPRE_ParVectorSetConstantValues(system.x, 7);
  ASSERT_EQ(cairn_hypre_solve(amg_, system.a, system.b, system.x), 0);
  EXPECT_EQ(statistic("levels"), 1);
  EXPECT_LT(system.relative_residual(), 1e-13);
}

TEST_F(Plugin, SetsUpInFullUnlessARefreshIsAskedFor) {
  System isotropic({}), anisotropic({48, 0, 0.01}), smaller({30});
  solve(pcg, isotropic);
  const double first_grids = statistic("grid_complexity");
  solve(pcg, anisotropic);
  EXPECT_NE(statistic("grid_complexity"), first_grids);

  ASSERT_EQ(cairn_hypre_set_option(amg_, "refresh", "galerkin"), 0);
  solve(pcg, isotropic);
  solve(pcg, anisotropic);
  EXPECT_EQ(statistic("grid_complexity"), first_grids);
  solve(pcg, smaller);
}

TEST_F(Plugin, PassesOptionsOnAndRefusesThoseThatCannotAct) {
  System system({});
  ASSERT_EQ(cairn_hypre_set_option(amg_, "max_levels", "2"), 0);
  solve(pcg, system);
  EXPECT_EQ(statistic("levels"), 2);
  expect_error(cairn_hypre_set_option(amg_, "smoother", "sandpaper"), "sandpaper");
  expect_error(cairn_hypre_set_option(amg_, "tolerance", "1e-3"), "Cairn's own Krylov methods");
  expect_error(cairn_hypre_set_option(amg_, nullptr, "1"), "'name' is null");
}

TEST_F(Plugin, AFailedSetupLeavesNoAnswerAndKeepsItsCause) {
  System good({}), zero_diagonal({48, 0, 1, -4});
  solve(pcg, good);
  pcg(zero_diagonal, cairn_hypre_solve, cairn_hypre_setup, amg_);
  expect_error(cairn_hypre_solve(amg_, zero_diagonal.a, zero_diagonal.b, zero_diagonal.x), "diagonal");
  EXPECT_TRUE(std::isnan(zero_diagonal.solution().front()));
  solve(pcg, good);
}

TEST_F(Plugin, NamesBadArgumentsOnAllRanks) {
  int rank = 0, ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  System system({}), smaller({30});
  expect_error(cairn_hypre_solve(amg_, system.a, system.b, system.x), "needs a setup");
  expect_error(cairn_hypre_setup(amg_, rank == ranks - 1 ? nullptr : system.a, nullptr, nullptr), "'matrix' is null");
  ASSERT_EQ(cairn_hypre_setup(amg_, system.a, nullptr, nullptr), 0);
  expect_error(cairn_hypre_solve(amg_, system.a, rank == ranks - 1 ? smaller.b : system.b, system.x), "vector b has");
  expect_error(cairn_hypre_setup(nullptr, system.a, nullptr, nullptr), "'preconditioner' is null");

  HYPRE_Solver other = amg_;
  expect_error(cairn_hypre_create("abacus", MPI_COMM_WORLD, &other), "abacus");
  EXPECT_EQ(other, nullptr);
  ASSERT_EQ(cairn_hypre_create("host", MPI_COMM_SELF, &other), 0);
  if (ranks > 1) expect_error(cairn_hypre_setup(other, system.a, nullptr, nullptr), "other ranks");
  cairn_hypre_destroy(other);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  HYPRE_Init();
#ifdef HYPRE_USING_GPU
  HYPRE_SetMemoryLocation(HYPRE_MEMORY_HOST);
  HYPRE_SetExecutionPolicy(HYPRE_EXEC_HOST);
#endif
  ::testing::InitGoogleMock(&argc, argv);
  const int failed = RUN_ALL_TESTS();
  HYPRE_Finalize();
  MPI_Finalize();
  return failed;
}
