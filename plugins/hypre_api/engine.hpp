// A cairn_solver that has been set up. One engine does a whole solve: the Krylov method and its preconditioner.
#pragma once

#include <functional>
#include <optional>

#include "plugins/hypre_api/matrix.hpp"
#include "plugins/hypre_api/settings.hpp"

namespace cairn::hypre_api {

// The arguments of every Solve.
struct System {
  // Collective.
  System(Matrix* matrix, Vector* right_side, Vector* solution);

  // Collective. b - A x, and its norm over that of b unless b is 0.
  Vector residual() const;
  double relative_residual() const;

  Matrix& a;
  Vector &b, &x;
};

void print_iteration(int number, double residual);

using LinearMap = std::function<void(Vector& in, Vector& out)>;

struct Request {
  std::string krylov;
  std::optional<double> tolerance;
  double absolute_tolerance;
  std::optional<int> max_iterations;
  bool prints_iterations;
  OptionValues options = {};          // for this solve alone
  LinearMap preconditioner = {};      // in the place of the engine's own
  double* latest_residual = nullptr;  // follows the relative residual from one iteration to the next
};

struct Outcome {
  int iterations = 0;
  double residual = 0;
  bool converged = false;
};

// Each row's kind of unknown.
struct Kinds {
  const int* array = nullptr;
  HYPRE_MemoryLocation location = HYPRE_MEMORY_UNDEFINED;
};

// All calls are collective.
class Engine {
 public:
  Engine(Matrix& a, const OptionValues& options, const Kinds* kinds = nullptr);

  const RankGroup& group() const { return rows_.group(); }
  // Whether the matrix and the preconditioner both are.
  bool symmetric() const { return symmetric_; }
  void print_levels() const;

  // x = M b.
  void apply(const System& system);
  // The matrix may be another than that of the setup. A missed tolerance raises HYPRE_ERROR_CONV.
  Outcome solve(const System& system, const Request& request);

 private:
  std::string option(const std::string& name) const;
  void set_options(const OptionValues& options);
  double statistic(const char* name) const;
  OptionValues options_for(const System& system, const Request& request) const;

  Layout rows_;
  std::shared_ptr<cairn_matrix> matrix_;
  Owned<cairn_solver> solver_;
  OptionValues defaults_;  // of the options that a solve may change
  bool symmetric_;
};

}  // namespace cairn::hypre_api
