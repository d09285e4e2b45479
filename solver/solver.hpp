// A Krylov method, its preconditioner, and the choices that tie them to a matrix. cairn.h documents each call.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "amg/hierarchy.hpp"
#include "krylov/krylov.hpp"
#include "solver/refresh_policy.hpp"
#include "utilities/options.hpp"

namespace cairn {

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

  Solver(Context& context, const Options& options) : context_(context), options_(options) {}

  Options& options() { return options_; }
  // With what the latest setup chose in the place of "auto".
  Options effective_options() const;
  const SolverReport& report() const { return report_; }

  // An empty function undoes each.
  void set_operator(Callback apply) { operator_ = std::move(apply); }
  void set_preconditioner(Callback apply) { preconditioner_ = std::move(apply); }
  void set_monitor(Monitor monitor) { monitor_ = std::move(monitor); }

  // The owner may assign a changed matrix to *matrix; the next solve or refresh sees it.
  void setup(std::shared_ptr<const ParCsr> matrix);
  void refresh();
  void apply(const Array<double>& r, const Array<double>& z);
  // Throws not_converged, after filling in the report, unless the true residual meets the tolerance.
  void solve(const Array<double>& b, const Array<double>& x);

 private:
  template <class Work>
  double timed(const Work& work);
  void build(const Options& options, bool keep_transfers);
  void check_vectors(const Array<double>& input, const Array<double>& output, bool needs_setup) const;
  bool notify(const char* stage, int step, double value) const;
  KrylovResult attempt(KrylovMethod method, const Array<double>& b, const Array<double>& x, int iterations_so_far);
  KrylovResult solve_with_fallbacks(const Array<double>& b, const Array<double>& x);

  Context& context_;
  Options options_;
  Callback operator_, preconditioner_;
  Monitor monitor_;

  std::shared_ptr<const ParCsr> matrix_;
  std::unique_ptr<Hierarchy> hierarchy_;
  KrylovMethod automatic_method_ = KrylovMethod::gmres;
  RefreshPolicy refresh_policy_;
  SolverReport report_;
  std::size_t setup_phases_ = 0;
};

}  // namespace cairn
