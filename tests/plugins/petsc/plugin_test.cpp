// Run with -dll_append libcairn_petsc.so.
#include "tests/plugins/petsc/fixture.hpp"

namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// Scaled rows spoil the symmetry.
Mat with_scaled_rows(Mat a) {
  Vec factors = nullptr;
  MatCreateVecs(a, &factors, nullptr);
  VecSetRandom(factors, nullptr);
  VecShift(factors, 20);
  MatDiagonalScale(a, factors, nullptr);
  VecDestroy(&factors);
  return a;
}

// With a cycle in float, GMRES and BiCGSTAB would report success at a true residual near 1e-7.
TEST_F(Plugin, ReachesATightTrueResidualInFarFewerIterationsThanJacobi) {
  for (const char* method : {"cg", "gmres", "fgmres", "bcgs"}) {
    start(laplacian(), {{"ksp_type", method}});
    const PetscInt iterations = solve();
    start(laplacian(), {{"ksp_type", method}, {"pc_cairn_precision", "double"}});
    EXPECT_EQ(solve(), iterations) << method;
    start(laplacian(), {{"ksp_type", method}, {"pc_type", "jacobi"}, {"ksp_gmres_restart", "300"}});
    EXPECT_LT(5 * iterations, solve()) << method;
  }
}

TEST_F(Plugin, ShowsItsOptionsAndLevels) {
  start(laplacian(), {{"pc_cairn_backend", "host"}, {"pc_cairn_max_levels", "2"}, {"pc_cairn_smoother", "chebyshev"}});
  EXPECT_THAT(view(), HasSubstr("type: cairn"));
  solve();
  EXPECT_THAT(view(), AllOf(HasSubstr("host back end"), HasSubstr(" 2 levels"), HasSubstr("smoother: chebyshev"),
                            HasSubstr("level 0: 1600 rows, 7840 nonzeros")));
}

TEST_F(Plugin, TakesAndShowsTheOptionsOfParts) {
  start(laplacian(), {{"ksp_type", "gmres"}, {"pc_cairn_preconditioner", "cpr"}, {"pc_cairn_pressure.sweeps", "3"}});
  solve();
  EXPECT_THAT(view(), HasSubstr("pressure.sweeps: 3"));
}

// The rows are taken for the edges of a path, on which every field is a gradient.
TEST_F(Plugin, TakesAGradientAndVerticesAsTheTypeHypreDoes) {
  start(laplacian());
  Mat gradient = nullptr;
  MatCreateAIJ(PETSC_COMM_WORLD, PETSC_DECIDE, PETSC_DECIDE, nodes, nodes + 1, 2, nullptr, 2, nullptr, &gradient);
  for (const PetscInt edge : own_nodes(a_)) {
    for (const PetscInt end : {0, 1}) MatSetValue(gradient, edge, edge + end, 2.0 * end - 1, INSERT_VALUES);
  }
  PetscInt first = 0, end = 0;
  MatGetOwnershipRangeColumn(assembled(gradient), &first, &end);
  std::vector<double> vertices;
  for (PetscInt vertex = first; vertex < end; ++vertex)
    vertices.insert(vertices.end(), {1.0 * vertex, std::sin(vertex)});
  EXPECT_EQ(PCHYPRESetDiscreteGradient(pc_, gradient), 0);
  MatDestroy(&gradient);
  EXPECT_EQ(PCSetCoordinates(pc_, 2, end - first, vertices.data()), 0);
  solve();
  EXPECT_THAT(view(), HasSubstr("preconditioner: auxiliary_space"));
}

TEST_F(Plugin, RefreshesEveryLevelWhenOnlyValuesChange) {
  start(laplacian());
  const double before = energy();
  EXPECT_THAT(view(), HasSubstr("setup was in full"));
  // Powers of two leave the rounding of a compact matrix as it is. The first refresh prepares for the second.
  for (const double factor : {4, 16}) {
    MatScale(a_, 4);
    KSPSetFromOptions(ksp_);
    EXPECT_NEAR(factor * energy(), before, 1e-10 * before);
    EXPECT_THAT(view(), HasSubstr("setup was a refresh"));
  }
}

TEST_F(Plugin, SetsUpInFullForANewPatternOnOneRankOrANewMatrix) {
  start(laplacian());
  solve();
  MatSetValue(a_, 0, 2, -1e-3, ADD_VALUES);
  MatSetValue(a_, 2, 0, -1e-3, ADD_VALUES);
  assembled(a_);
  solve();
  EXPECT_THAT(view(), AllOf(HasSubstr("setup was in full"), HasSubstr("1600 rows, 7842 nonzeros")));

  Mat copy = nullptr;
  MatDuplicate(a_, MAT_COPY_VALUES, &copy);
  KSPSetOperators(ksp_, copy, copy);
  MatDestroy(&copy);
  solve();
  EXPECT_THAT(view(), HasSubstr("setup was in full"));
}

TEST_F(Plugin, SolvesASingularSystemOrthogonallyToItsNullSpace) {
  start(laplacian(0));
  MatNullSpace constants = nullptr;
  MatNullSpaceCreate(PETSC_COMM_WORLD, PETSC_TRUE, 0, nullptr, &constants);
  MatSetNullSpace(a_, constants);
  MatNullSpaceDestroy(&constants);
  EXPECT_LT(solve(), 25);
  double sum = 1;
  VecSum(x_, &sum);
  EXPECT_NEAR(sum, 0, 1e-10);
}

TEST_F(Plugin, TakesTheBlockSizeAndRigidBodyModesInEachOfThreeWays) {
  start(truss());
  const PetscInt unaided = solve();
  EXPECT_THAT(view(), AllOf(HasSubstr("unknowns_per_node: 2"), HasSubstr("coarsening: pmis")));

  std::vector<double> energies;
  for (const int copies : {1, 2}) {
    start(truss());
    std::vector<double> coordinates = positions(a_, copies);
    PCSetCoordinates(pc_, 2, static_cast<PetscInt>(coordinates.size() / 2), coordinates.data());
    EXPECT_LT(solve(), unaided);
    energies.push_back(energy());
  }

  start(truss());
  std::vector<double> coordinates = positions(a_, 1);
  MatNullSpace modes = nullptr;
  VecPlaceArray(x_, coordinates.data());
  MatNullSpaceCreateRigidBody(x_, &modes);
  VecResetArray(x_);
  MatSetNearNullSpace(a_, modes);
  MatNullSpaceDestroy(&modes);
  EXPECT_LT(solve(), unaided);
  EXPECT_THAT(view(), HasSubstr("coarsening: aggregation"));
  EXPECT_EQ(energies[0], energies[1]);
}

TEST_F(Plugin, ReadsOtherFormatsAsItDoesAij) {
  start(truss());
  const double expected = energy();
  for (const char* format : {MATBAIJ, MATSBAIJ}) {
    Mat a = truss();
    MatSetOption(a, MAT_SYMMETRIC, PETSC_TRUE);
    MatConvert(a, format, MAT_INPLACE_MATRIX, &a);
    start(a);
    EXPECT_NEAR(energy(), expected, 1e-12 * expected) << format;
  }
}

TEST_F(Plugin, HasATransposeForBicgAndAdjointSystems) {
  start(with_scaled_rows(laplacian()), {{"ksp_type", "bicg"}});
  EXPECT_LT(solve(), 30);
  Vec image = nullptr;
  double plain = 0, transposed = 0;
  VecDuplicate(b_, &image);
  PCApply(pc_, b_, image);
  VecDot(image, x_, &plain);
  EXPECT_EQ(PCApplyTranspose(pc_, x_, image), 0);
  VecDot(b_, image, &transposed);
  VecDestroy(&image);
  EXPECT_NEAR(plain / transposed, 1, 1e-12);
}

TEST_F(Plugin, AppliesToEachColumnOfAMatrix) {
  start(laplacian());
  Mat r = nullptr, z = nullptr;
  PetscInt rows = 0;
  VecGetLocalSize(b_, &rows);
  MatCreateDense(PETSC_COMM_WORLD, rows, PETSC_DECIDE, nodes, 3, nullptr, &r);
  MatSetRandom(r, nullptr);
  MatDuplicate(r, MAT_DO_NOT_COPY_VALUES, &z);
  EXPECT_EQ(PCMatApply(pc_, r, z), 0);
  for (PetscInt k = 0; k < 3; ++k) {
    PetscBool same = PETSC_FALSE;
    MatGetColumnVector(r, b_, k);
    PCApply(pc_, b_, x_);
    MatGetColumnVector(z, b_, k);
    VecEqual(x_, b_, &same);
    EXPECT_TRUE(same);
  }
  MatDestroy(&r);
  MatDestroy(&z);
}

TEST_F(Plugin, RunsTheWholeSolveAsAKsp) {
  start(with_scaled_rows(laplacian()),
        {{"ksp_type", "cairn"}, {"ksp_cairn_krylov", "bicgstab"}, {"pc_cairn_sweeps", "3"}});
  KSPSetResidualHistory(ksp_, nullptr, 100, PETSC_TRUE);
  const PetscInt iterations = solve();
  const PetscReal* history = nullptr;
  PetscInt count = 0;
  KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
  KSPGetResidualHistory(ksp_, &history, &count);
  KSPGetConvergedReason(ksp_, &reason);
  EXPECT_EQ(reason, KSP_CONVERGED_RTOL);
  ASSERT_EQ(count, iterations + 1);
  EXPECT_LE(history[iterations], tolerance * history[0]);
  EXPECT_THAT(view(), AllOf(HasSubstr("sweeps: 3"), HasSubstr("krylov: bicgstab")));

  MatScale(a_, 2);
  solve();
  EXPECT_THAT(view(), HasSubstr("setup was a refresh"));

  KSPSetInitialGuessNonzero(ksp_, PETSC_TRUE);
  EXPECT_EQ(solve(), 0);
  KSPSetInitialGuessNonzero(ksp_, PETSC_FALSE);
  KSPSetTolerances(ksp_, tolerance, 0, PETSC_DEFAULT, 2);
  EXPECT_EQ(KSPSolve(ksp_, b_, x_), 0);
  KSPGetConvergedReason(ksp_, &reason);
  EXPECT_EQ(reason, KSP_DIVERGED_ITS);
}

TEST_F(Plugin, TheKspSolvesWithItsOperatorWhateverThePreconditionerWasMadeFrom) {
  start(with_scaled_rows(laplacian()), {{"ksp_type", "cairn"}});
  Mat other = laplacian();
  KSPSetOperators(ksp_, a_, other);
  solve();
  MatShift(other, 0.01);
  solve();
  MatDestroy(&other);
  KSPSetReusePreconditioner(ksp_, PETSC_TRUE);
  MatShift(a_, 0.02);
  solve();
}

TEST_F(Plugin, LetsTheKspReportANaN) {
  for (const auto& [method, norm] : {std::pair{"gmres", "preconditioned"}, {"cairn", "unpreconditioned"}}) {
    start(laplacian(), {{"ksp_type", method}, {"ksp_norm_type", norm}});
    VecSetValue(b_, nodes - 1, NAN, INSERT_VALUES);
    VecAssemblyBegin(b_);
    VecAssemblyEnd(b_);
    KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
    EXPECT_EQ(KSPSolve(ksp_, b_, x_), 0);
    KSPGetConvergedReason(ksp_, &reason);
    EXPECT_EQ(reason, KSP_DIVERGED_NANORINF);
  }
}

TEST_F(Plugin, NamesBadInputOnAllRanks) {
  for (const auto& [name, cause] : {std::pair{"pc_cairn_smoother", "'smoother'"},
                                    {"pc_cairn_backend", "'0.5'"},
                                    {"pc_cairn_tolerance", "Cairn's own Krylov methods"}}) {
    start(laplacian(), {{name, "0.5"}});
    expect_error(KSPSetUp(ksp_), cause);
  }

  start(laplacian());
  Mat shell = nullptr;
  MatCreateShell(PETSC_COMM_WORLD, PETSC_DECIDE, PETSC_DECIDE, nodes, nodes, nullptr, &shell);
  KSPSetOperators(ksp_, shell, shell);
  MatDestroy(&shell);
  expect_error(KSPSetUp(ksp_), "shell matrix");
}

TEST_F(Plugin, GivesTheKspAReasonForAFailedSetupAndThenRecovers) {
  for (const char* method : {"gmres", "cairn"}) {
    start(laplacian(), {{"ksp_type", method}});
    solve();
    const auto set_corner = [&](double value) {
      MatSetValue(a_, nodes - 1, nodes - 1, value, INSERT_VALUES);
      KSPSetOperators(ksp_, assembled(a_), a_);
    };
    set_corner(NAN);
    KSPConvergedReason reason = KSP_CONVERGED_ITERATING;
    EXPECT_EQ(KSPSolve(ksp_, b_, x_), 0);
    KSPGetConvergedReason(ksp_, &reason);
    EXPECT_EQ(reason, KSP_DIVERGED_PC_FAILED);
    set_corner(5);
    solve();

    set_corner(NAN);
    PCSetErrorIfFailure(pc_, PETSC_TRUE);
    expect_error(PCSetUp(pc_), "not finite");
  }
}

TEST_F(Plugin, TakesBlocksThatAreTooLargeForNodesAsPlainRows) {
  Mat a = nullptr;
  MatCreate(PETSC_COMM_WORLD, &a);
  MatSetSizes(a, 140, 140, PETSC_DETERMINE, PETSC_DETERMINE);
  MatSetBlockSize(a, 70);
  MatSetUp(a);
  MatShift(assembled(a), 2);
  start(a);
  EXPECT_EQ(solve(), 1);
}

}  // namespace

int main(int argc, char** argv) {
  ::testing::InitGoogleMock(&argc, argv);
  if (PetscInitialize(&argc, &argv, nullptr, nullptr) != 0) return 1;
  const int failed = RUN_ALL_TESTS();
  return PetscFinalize() != 0 || failed != 0 ? 1 : 0;
}
