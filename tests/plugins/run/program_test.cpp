// A program that knows hypre alone. Every test holds for hypre's own BoomerAMG too; run_test.py starts it under Cairn.
#include <_hypre_parcsr_ls.h>
#include <gtest/gtest.h>

#include <memory>
#include <utility>

#include "tests/plugins/hypre/system.hpp"
#include "tests/plugins/run/edge_system.hpp"

namespace {

class Solver {
 public:
  Solver(HYPRE_Int (*create)(HYPRE_Solver*), HYPRE_Int (*destroy)(HYPRE_Solver)) : destroy_(destroy) {
    create(&handle_);
  }
  Solver(HYPRE_Int (*create)(MPI_Comm, HYPRE_Solver*), HYPRE_Int (*destroy)(HYPRE_Solver)) : destroy_(destroy) {
    create(MPI_COMM_WORLD, &handle_);
  }
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver() { destroy_(handle_); }
  operator HYPRE_Solver() const { return handle_; }  // NOLINT(google-explicit-constructor): it stands in for the handle

 private:
  HYPRE_Solver handle_ = nullptr;
  HYPRE_Int (*destroy_)(HYPRE_Solver);
};

class Program : public ::testing::Test {
 protected:
  Program() {
    HYPRE_ClearAllErrors();
    HYPRE_BoomerAMGSetTol(amg, 0);
    HYPRE_BoomerAMGSetMaxIter(amg, 1);
    HYPRE_ParCSRPCGSetPrecond(pcg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
    HYPRE_PCGSetTwoNorm(pcg, 1);
    HYPRE_PCGSetTol(pcg, 1e-10);
  }
  void TearDown() override { EXPECT_EQ(HYPRE_GetError(), 0); }

  HYPRE_Int run_pcg(System& system) {
    HYPRE_Int iterations = 0;
    HYPRE_ParCSRPCGSetup(pcg, system.a, system.b, system.x);
    HYPRE_ParCSRPCGSolve(pcg, system.a, system.b, system.x);
    HYPRE_PCGGetNumIterations(pcg, &iterations);
    return iterations;
  }

  static double dot(HYPRE_ParVector x, HYPRE_ParVector y) { return hypre_ParVectorInnerProd(x, y); }

  Solver amg{HYPRE_BoomerAMGCreate, HYPRE_BoomerAMGDestroy}, pcg{HYPRE_ParCSRPCGCreate, HYPRE_ParCSRPCGDestroy};
};

using Taken = Program;
using Left = Program;

#define EXPECT_SOLVES(NAME, problem)                                                         \
  {                                                                                          \
    System system(problem);                                                                  \
    const Solver krylov(HYPRE_ParCSR##NAME##Create, HYPRE_ParCSR##NAME##Destroy);            \
    HYPRE_Int iterations = 0;                                                                \
    double reported = 0;                                                                     \
    HYPRE_ParVector r = nullptr;                                                             \
    HYPRE_ParCSR##NAME##SetTol(krylov, 1e-11);                                               \
    HYPRE_ParCSR##NAME##SetLogging(krylov, 1);                                               \
    HYPRE_ParCSR##NAME##SetPrecond(krylov, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg); \
    HYPRE_ParCSR##NAME##Setup(krylov, system.a, system.b, system.x);                         \
    HYPRE_ParCSR##NAME##Solve(krylov, system.a, system.b, system.x);                         \
    HYPRE_ParCSR##NAME##GetNumIterations(krylov, &iterations);                               \
    HYPRE_ParCSR##NAME##GetFinalRelativeResidualNorm(krylov, &reported);                     \
    HYPRE_ParCSR##NAME##GetResidual(krylov, &r);                                             \
    const double residual = system.relative_residual();                                      \
    EXPECT_LE(residual, 1e-11);                                                              \
    EXPECT_NEAR(reported / residual, 1, 0.01);                                               \
    EXPECT_NEAR(std::sqrt(dot(r, r) / dot(system.b, system.b)) / residual, 1, 0.01);         \
    EXPECT_TRUE(iterations > 3 && iterations < 25) << iterations;                            \
  }

TEST_F(Taken, UnderEachKrylovMethod) {
  const Problem windy{48, 0.3};
  EXPECT_SOLVES(GMRES, windy)
  EXPECT_SOLVES(FlexGMRES, windy)
  EXPECT_SOLVES(BiCGSTAB, windy)
  System system({48, 0, 1, 0, 1, true});
  EXPECT_LT(run_pcg(system), 25);
  EXPECT_LE(system.relative_residual(), 1e-10);
}

TEST_F(Taken, MeetsPcgsToleranceInThePreconditionersNorm) {
  System system({}), spare({});
  HYPRE_PCGSetTwoNorm(pcg, 0);
  run_pcg(system);
  const auto energy = [&] {
    HYPRE_ParVectorSetConstantValues(spare.x, 0);
    HYPRE_BoomerAMGSolve(amg, system.a, spare.b, spare.x);
    return dot(spare.b, spare.x);
  };
  const double of_b = energy();
  HYPRE_ParCSRMatrixMatvec(-1, system.a, system.x, 1, spare.b);
  const double reached = std::sqrt(energy() / of_b);
  double reported = 0;
  HYPRE_PCGGetFinalRelativeResidualNorm(pcg, &reported);
  EXPECT_LE(reached, 1e-10);
  EXPECT_NEAR(reported / reached, 1, 0.01);
}

TEST_F(Taken, StopsAtAnAbsoluteToleranceOrAtItsLimit) {
  System system({}), other({});
  HYPRE_PCGSetAbsoluteTol(pcg, 1e-4 * std::sqrt(dot(system.b, system.b)));
  run_pcg(system);
  EXPECT_LE(system.relative_residual(), 1e-4);
  EXPECT_GT(system.relative_residual(), 1e-7);

  HYPRE_PCGSetMaxIter(pcg, 2);
  EXPECT_EQ(run_pcg(other), 2);
  HYPRE_Int converged = 1;
  HYPRE_PCGGetConverged(pcg, &converged);
  EXPECT_EQ(converged, 0);
  EXPECT_EQ(HYPRE_GetError(), HYPRE_ERROR_CONV);
  HYPRE_ClearAllErrors();
}

// No true residual is as small, but PCG's own estimate gets there.
TEST_F(Taken, LeavesAToleranceBelowRoundingToPcgsOwnTest) {
  System system({});
  HYPRE_PCGSetTol(pcg, 1e-18);
  run_pcg(system);
  EXPECT_LE(system.relative_residual(), 1e-13);
}

TEST_F(Taken, SolvesWithTheMatrixThatTheSolveIsGiven) {
  System first({}), windless({48, 0, 0.8, 0.01});
  run_pcg(first);
  HYPRE_ParCSRPCGSolve(pcg, windless.a, windless.b, windless.x);
  EXPECT_LE(windless.relative_residual(), 1e-10);

  const double before = dot(windless.x, windless.x);
  hypre_ParCSRMatrixScale(windless.a, 1.1);
  HYPRE_ParCSRPCGSolve(pcg, windless.a, windless.b, windless.x);
  EXPECT_NEAR(dot(windless.x, windless.x) / before, 1 / 1.21, 1e-7);
}

TEST_F(Taken, AsTheSolverItselfWithinTwentyCycles) {
  const Solver alone(HYPRE_BoomerAMGCreate, HYPRE_BoomerAMGDestroy);
  System system({100});
  HYPRE_BoomerAMGSetTol(alone, 1e-9);
  HYPRE_BoomerAMGSetLogging(alone, 2);
  HYPRE_BoomerAMGSetup(alone, system.a, system.b, system.x);
  HYPRE_BoomerAMGSolve(alone, system.a, system.b, system.x);
  double reported = 0;
  HYPRE_ParVector r = nullptr;
  HYPRE_BoomerAMGGetFinalRelativeResidualNorm(alone, &reported);
  HYPRE_BoomerAMGGetResidual(alone, &r);
  EXPECT_LE(system.relative_residual(), 1e-9);
  EXPECT_NEAR(reported / system.relative_residual(), 1, 0.01);
  EXPECT_NEAR(std::sqrt(dot(r, r) / dot(system.b, system.b)) / reported, 1, 0.01);
}

TEST_F(Taken, CyclesGoOnFromTheGivenX) {
  System one_by_one({}), at_once({});
  HYPRE_BoomerAMGSetup(amg, at_once.a, at_once.b, at_once.x);
  double former = 1;
  for (int cycle = 0; cycle < 3; ++cycle) {
    HYPRE_BoomerAMGSolve(amg, at_once.a, one_by_one.b, one_by_one.x);
    const double latest = one_by_one.relative_residual();
    EXPECT_LT(latest, 0.8 * std::exchange(former, latest));
  }
  HYPRE_BoomerAMGSetMaxIter(amg, 3);
  HYPRE_BoomerAMGSolve(amg, at_once.a, at_once.b, at_once.x);
  EXPECT_NEAR(at_once.relative_residual() / former, 1, 1e-9);
}

TEST_F(Taken, HasATransposedCycle) {
  System u({48, 0.3}), v({48, 0.3});
  HYPRE_BoomerAMGSetRelaxType(amg, 7);
  HYPRE_BoomerAMGSetCycleRelaxType(amg, 7, 3);
  HYPRE_BoomerAMGSetup(amg, u.a, u.b, u.x);
  HYPRE_ParVectorSetRandomValues(v.b, 1);
  HYPRE_BoomerAMGSolve(amg, u.a, u.b, u.x);
  HYPRE_BoomerAMGSolveT(amg, u.a, v.b, v.x);
  EXPECT_NEAR(dot(u.x, v.b) / dot(u.b, v.x), 1, 1e-10);
}

// With the colours of a chessboard for functions no unknown is coupled to its own kind, so coarse levels cannot help.
TEST_F(Taken, HearsOfFunctions) {
  System plain({45}), coloured({45});
  const HYPRE_Int iterations = run_pcg(plain);
  auto* const functions = hypre_CTAlloc(HYPRE_Int, coloured.local_rows(), HYPRE_MEMORY_HOST);
  for (int i = 0; i < coloured.local_rows(); ++i) functions[i] = (hypre_ParCSRMatrixFirstRowIndex(coloured.a) + i) % 2;
  HYPRE_BoomerAMGSetNumFunctions(amg, 2);
  HYPRE_BoomerAMGSetDofFunc(amg, functions);
  HYPRE_PCGSetMaxIter(pcg, 19);
  EXPECT_LT(iterations, 19);
  EXPECT_EQ(run_pcg(coloured), 19);
  HYPRE_ClearAllErrors();
}

void describe_mesh(const Solver& ams, const EdgeSystem& system, int cycles = 1) {
  HYPRE_AMSSetDimension(ams, 2);
  HYPRE_AMSSetDiscreteGradient(ams, system.gradient);
  HYPRE_AMSSetCoordinateVectors(ams, system.node_x, system.node_y, nullptr);
  HYPRE_AMSSetMaxIter(ams, cycles);
  HYPRE_AMSSetTol(ams, 0);
  HYPRE_AMSSetPrintLevel(ams, 0);
}

class Edges : public Program {
 protected:
  // It uses b up.
  double relative_residual() const {
    const double size = dot(system.b, system.b);
    HYPRE_ParCSRMatrixMatvec(-1, system.a, system.x, 1, system.b);
    return std::sqrt(dot(system.b, system.b) / size);
  }

  void expect_pcg_to_solve(int cycles) {
    describe_mesh(ams, system, cycles);
    HYPRE_ParCSRPCGSetPrecond(pcg, HYPRE_AMSSolve, HYPRE_AMSSetup, ams);
    HYPRE_PCGSetMaxIter(pcg, 30);
    HYPRE_ParCSRPCGSetup(pcg, system.a, system.b, system.x);
    HYPRE_ParCSRPCGSolve(pcg, system.a, system.b, system.x);
    EXPECT_LE(relative_residual(), 1.1e-10);
  }

  EdgeSystem system{24};
  Solver ams{HYPRE_AMSCreate, HYPRE_AMSDestroy};
};
using TakenOnEdges = Edges;

TEST_F(TakenOnEdges, AWholeAms) { expect_pcg_to_solve(1); }

TEST_F(TakenOnEdges, WithinAnAmsOfTwoCycles) { expect_pcg_to_solve(2); }

TEST_F(TakenOnEdges, EachCycleGoesOnFromX) {
  describe_mesh(ams, system);
  HYPRE_AMSSetup(ams, system.a, system.b, system.x);
  for (int cycle = 0; cycle < 60; ++cycle) HYPRE_AMSSolve(ams, system.a, system.b, system.x);
  EXPECT_LE(relative_residual(), 1e-5);
}

TEST_F(TakenOnEdges, AnEigensolverFindsWhatItReads) {
  describe_mesh(ams, system);
  HYPRE_AMSSetup(ams, system.a, system.b, system.x);
  HYPRE_Solver eigensolver = nullptr;
  HYPRE_AMECreate(&eigensolver);
  HYPRE_AMESetAMSSolver(eigensolver, ams);
  EXPECT_NE(reinterpret_cast<hypre_AMSData*>(static_cast<HYPRE_Solver>(ams))->r0, nullptr);
  hypre_TFree(eigensolver, HYPRE_MEMORY_HOST);  // HYPRE_AMEDestroy needs a setup
}

TEST_F(Taken, WithinMgr) {
  System system({48, 0.3});
  const Solver mgr(HYPRE_MGRCreate, HYPRE_MGRDestroy), gmres(HYPRE_ParCSRGMRESCreate, HYPRE_ParCSRGMRESDestroy);
  HYPRE_Int count = 1, kept = 0;
  HYPRE_Int* kept_on_level = &kept;
  HYPRE_MGRSetCpointsByBlock(mgr, 2, 1, &count, &kept_on_level);
  HYPRE_MGRSetNonCpointsToFpoints(mgr, 1);
  HYPRE_MGRSetMaxIter(mgr, 1);
  HYPRE_MGRSetTol(mgr, 0);
  HYPRE_MGRSetPrintLevel(mgr, 1);
  HYPRE_ParCSRGMRESSetPrecond(gmres, HYPRE_MGRSolve, HYPRE_MGRSetup, mgr);
  HYPRE_GMRESSetKDim(gmres, 50);
  HYPRE_GMRESSetTol(gmres, 1e-10);
  HYPRE_ParCSRGMRESSetup(gmres, system.a, system.b, system.x);
  HYPRE_ParCSRGMRESSolve(gmres, system.a, system.b, system.x);
  EXPECT_LE(system.relative_residual(), 1e-10);
}

TEST_F(Taken, LetsPcgReportANaN) {
  System system({});
  HYPRE_ParVectorSetConstantValues(system.b, NAN);
  run_pcg(system);
  EXPECT_EQ(HYPRE_GetError(), HYPRE_ERROR_GENERIC);
  HYPRE_ClearAllErrors();
}

TEST_F(Left, AmgDd) {
  System system({});
  const Solver dd(HYPRE_BoomerAMGDDCreate, HYPRE_BoomerAMGDDDestroy);
  HYPRE_Solver within = nullptr;
  HYPRE_BoomerAMGDDGetAMG(dd, &within);
  HYPRE_BoomerAMGSetMaxIter(within, 100);
  HYPRE_BoomerAMGDDSetup(dd, system.a, system.b, system.x);
  HYPRE_BoomerAMGDDSolve(dd, system.a, system.b, system.x);
  EXPECT_LE(system.relative_residual(), 1e-6);
}

TEST_F(Left, VectorsOfSeveralComponents) {
  System system({});
  const auto several = [&](double value) {
    HYPRE_ParVector vector = hypre_ParMultiVectorCreate(MPI_COMM_WORLD, hypre_ParVectorGlobalSize(system.b),
                                                        hypre_ParVectorPartitioning(system.b), 2);
    hypre_ParVectorInitialize(vector);
    hypre_ParVectorSetConstantValues(vector, value);
    return std::unique_ptr<hypre_ParVector, HYPRE_Int (*)(hypre_ParVector*)>(vector, hypre_ParVectorDestroy);
  };
  const auto b = several(1), x = several(0);
  HYPRE_BoomerAMGSetRelaxType(amg, 18);
  HYPRE_BoomerAMGSetCycleRelaxType(amg, 18, 3);
  HYPRE_ParCSRPCGSetup(pcg, system.a, b.get(), x.get());
  HYPRE_ParCSRPCGSolve(pcg, system.a, b.get(), x.get());
  const double size = dot(b.get(), b.get());
  HYPRE_ParCSRMatrixMatvec(-1, system.a, x.get(), 1, b.get());
  EXPECT_LE(std::sqrt(dot(b.get(), b.get()) / size), 1.1e-10);
}

TEST_F(Program, SolvesOnce) {
  System system({});
  std::printf("%d iterations\n", static_cast<int>(run_pcg(system)));
  EXPECT_LE(system.relative_residual(), 1e-10);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  HYPRE_Init();
#ifdef HYPRE_USING_GPU
  HYPRE_SetMemoryLocation(HYPRE_MEMORY_HOST);
  HYPRE_SetExecutionPolicy(HYPRE_EXEC_HOST);
#endif
  ::testing::InitGoogleTest(&argc, argv);
  const int failed = RUN_ALL_TESTS();
  HYPRE_Finalize();
  MPI_Finalize();
  return failed;
}
