// A KSP with -pc_type cairn, and what the tests ask of it.
#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <map>
#include <utility>

#include "tests/plugins/petsc/problems.hpp"

constexpr double tolerance = 1e-11;

inline PetscErrorCode keep_message(MPI_Comm /*ranks*/, int /*line*/, const char* /*function*/, const char* /*file*/,
                                   PetscErrorCode code, PetscErrorType type, const char* message, void* kept) {
  if (type == PETSC_ERROR_INITIAL) *static_cast<std::string*>(kept) = message;
  return code;
}

class Plugin : public ::testing::Test {
 protected:
  void SetUp() override { PetscPushErrorHandler(keep_message, &error_); }
  void TearDown() override {
    clear();
    PetscPopErrorHandler();
    EXPECT_EQ(error_, "");
  }

  void clear() {
    KSPDestroy(&ksp_);
    MatDestroy(&a_);
    VecDestroy(&b_);
    VecDestroy(&x_);
  }

  // Takes the matrix over. Each KSP has a prefix of its own, so no option outlasts it.
  void start(Mat a, std::map<std::string, std::string> options = {}) {
    static int count = 0;
    const std::string prefix = "test" + std::to_string(++count) + "_";
    options.insert({{"pc_type", "cairn"}, {"ksp_type", "cg"}, {"ksp_norm_type", "unpreconditioned"}});
    for (const auto& [name, value] : options)
      PetscOptionsSetValue(nullptr, ("-" + prefix + name).c_str(), value.c_str());
    clear();
    a_ = a;
    MatCreateVecs(a_, &x_, &b_);
    VecSetRandom(x_, nullptr);
    MatMult(a_, x_, b_);
    KSPCreate(PETSC_COMM_WORLD, &ksp_);
    KSPSetOptionsPrefix(ksp_, prefix.c_str());
    KSPSetOperators(ksp_, a_, a_);
    KSPSetTolerances(ksp_, tolerance, 0, PETSC_DEFAULT, 1000);
    KSPSetFromOptions(ksp_);
    KSPGetPC(ksp_, &pc_);
  }

  // Returns the iterations.
  PetscInt solve() {
    PetscInt iterations = 0;
    double residual = 0, norm = 0;
    Vec r = nullptr;
    EXPECT_EQ(KSPSolve(ksp_, b_, x_), 0) << error_;
    VecDuplicate(b_, &r);
    MatResidual(a_, b_, x_, r);
    VecNorm(r, NORM_2, &residual);
    VecNorm(b_, NORM_2, &norm);
    VecDestroy(&r);
    EXPECT_LE(residual, tolerance * norm);
    KSPGetIterationNumber(ksp_, &iterations);
    return iterations;
  }

  // b' M b, which any change to the preconditioner moves.
  double energy() {
    double product = 0;
    EXPECT_EQ(PCApply(pc_, b_, x_), 0) << error_;
    VecDot(b_, x_, &product);
    return product;
  }

  std::string view() {
    PetscMPIInt ranks = 0;
    MPI_Comm_size(PETSC_COMM_WORLD, &ranks);
    const std::string path = "view_on_" + std::to_string(ranks) + "_ranks.txt";
    PetscViewer viewer = nullptr;
    MPI_Barrier(PETSC_COMM_WORLD);
    PetscViewerASCIIOpen(PETSC_COMM_WORLD, path.c_str(), &viewer);
    KSPView(ksp_, viewer);
    PetscViewerDestroy(&viewer);
    MPI_Barrier(PETSC_COMM_WORLD);
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  void expect_error(PetscErrorCode code, const char* cause) {
    EXPECT_EQ(code, PETSC_ERR_ARG_WRONG);
    EXPECT_THAT(std::exchange(error_, ""), ::testing::HasSubstr(cause));
  }

  KSP ksp_ = nullptr;
  PC pc_ = nullptr;
  Mat a_ = nullptr;
  Vec b_ = nullptr, x_ = nullptr;
  std::string error_;
};
