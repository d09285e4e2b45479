// A Krylov method, its preconditioner, and the choices that tie them to a matrix. cairn.h documents each call.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "parcsr/par_csr.hpp"
#include "utilities/options.hpp"

namespace cairn {

struct LevelReport {
  Count rows = 0, nonzeros = 0, interpolation_nonzeros = 0, bytes = 0;
  double smoother_weight = 0;
  bool aggressive = false;
};

struct SolverReport {
  int iterations = 0;
  double residual = 0, setup_ms = 0, solve_ms = 0;
  std::vector<LevelReport> levels;
  std::vector<PhaseTime> phases;
};

class Solver {
 public:
  // Each returns false to stop.
  using Callback = std::function<bool(const double* x, double* y)>;
  using Monitor = std::function<bool(const char* stage, int step, double value)>;

  Solver(Context& context, const Options& options);
  ~Solver();

  Options& options();
  // With what the latest setup chose in the place of "auto".
  Options effective_options() const;
  const SolverReport& report() const;

  // An empty function undoes each.
  void set_operator(Callback apply);
  void set_preconditioner(Callback apply);
  void set_monitor(Monitor monitor);

  // The owner may assign a changed matrix to *matrix; the next solve or refresh sees it.
  void setup(std::shared_ptr<const ParCsr> matrix);
  void refresh();
  void apply(const Array<double>& r, const Array<double>& z);
  // Throws not_converged, after filling in the report, unless the true residual meets the tolerance.
  void solve(const Array<double>& b, const Array<double>& x);
};

}  // namespace cairn
