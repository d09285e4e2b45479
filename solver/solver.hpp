// A Krylov method, its preconditioner, and the choices that tie them to a matrix. cairn.h documents each call.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "krylov/floating_parts.hpp"
#include "krylov/krylov.hpp"
#include "options/options.hpp"
#include "preconditioners/preconditioner.hpp"
#include "solver/callers_operators.hpp"
#include "solver/refresh_policy.hpp"

namespace cairn {

struct SolverReport {
  int iterations = 0, fallbacks = 0;
  double residual = 0, setup_ms = 0, solve_ms = 0;
  std::vector<LevelReport> levels;
  std::vector<PhaseTime> phases;
};

class Solver {
 public:
  using Vectors = std::vector<Array<double>>;
  using Callback = CallbackOperator::Callback;
  // Returns false to stop.
  using Monitor = std::function<bool(const char* stage, int step, double value)>;

  Solver(Context& context, const Options& options) : context_(context), options_(options) {}

  Options& options() { return options_; }
  // With what the latest setup chose in the place of "auto".
  Options effective_options() const;
  const SolverReport& report() const { return report_; }

  // The next setup reads these.
  Inputs& inputs() { return inputs_; }

  // An empty argument undoes each.
  void set_operator(Callback apply) { operator_ = source_of(std::move(apply), "operator"); }
  void set_operator(const std::shared_ptr<Operator>& a);
  void set_operator_term(std::optional<OperatorTerm> term) { term_ = std::move(term); }
  void set_preconditioner(Callback apply) { callers_preconditioner_ = source_of(std::move(apply), "preconditioner"); }
  void set_null_space(const Vectors& vectors);  // copies them
  void set_monitor(Monitor monitor) { monitor_ = std::move(monitor); }

  // The owner may assign a changed matrix to *matrix; the next solve or refresh sees it.
  void setup(std::shared_ptr<const ParCsr> matrix);
  void refresh();
  void apply(const Array<double>& r, const Array<double>& z, bool transposed = false);
  // Throws not_converged, after filling in the report, unless the true residual meets the tolerance.
  void solve(const Array<double>& b, const Array<double>& x) { solve(Vectors{b}, Vectors{x}); }
  void solve(const Vectors& b, const Vectors& x);
  void dump(const std::string& path, const ParCsr& matrix, const std::optional<Array<double>>& b,
            const std::optional<Array<double>>& x) const;

 private:
  // A callback does not know its size before it is given vectors.
  using OperatorSource = std::function<std::shared_ptr<Operator>(Index rows)>;
  using Results = std::vector<KrylovResult>;
  // Of the matrices that the interpolation and the coarse levels were made for.
  struct Samples {
    RowSample at_setup, at_galerkin;
  };

  OperatorSource source_of(Callback apply, const char* role) const;
  double timed(const std::function<void()>& work);
  std::unique_ptr<Preconditioner> make(const Options& options);
  void adopt(std::unique_ptr<Preconditioner> made, const Options& options);
  void take_back(std::unique_ptr<Preconditioner> changed, Refresh as);
  void hold(std::unique_ptr<Preconditioner> preconditioner, Refresh as);
  void build();
  Refresh choose_refresh(const RowSample& latest, const Samples& former) const;
  void forget_floating_parts();
  void check_vectors(const Array<double>& input, const Array<double>& output, bool needs_setup) const;
  bool notify(const char* stage, int step, double value) const;

  // In dump.cpp.
  std::string dump_settings() const;

  // In solve.cpp.
  std::shared_ptr<Operator> system_operator(Index rows) const;
  KrylovMethod method() const;
  Results attempt(const Vectors& b, const Vectors& x, int iterations_so_far);
  Results solve_with_fallbacks(const Vectors& b, const Vectors& x);
  const FloatingParts* floating_parts();

  // In fall_back.cpp.
  bool may_fall_back() const { return options_.fallback && !callers_preconditioner_; }
  std::optional<Findings> findings() const { return preconditioner_ ? preconditioner_->findings() : std::nullopt; }
  std::vector<Remedy> remedies_left() const;
  bool may_solve_directly() const;
  // When the method is to give up.
  void set_patience(KrylovSettings& settings) const;
  Patience patience(const std::vector<Remedy>& left, int iterations_left) const;
  bool fall_back(KrylovResult::Ending ending, bool at_rounding);
  bool answer_slowness();
  bool answer_failure(bool broke_down, bool at_rounding);
  bool find_floating_parts();
  bool take(const Remedy& remedy);
  bool solve_directly();

  Context& context_;
  Options options_;
  Inputs inputs_;
  OperatorSource operator_, callers_preconditioner_;
  std::optional<OperatorTerm> term_;
  Vectors null_space_;
  Monitor monitor_;

  std::shared_ptr<const ParCsr> matrix_;
  std::unique_ptr<Preconditioner> preconditioner_;
  bool keep_transfers_ = false;
  Options built_with_;  // as they were given
  KrylovOptions automatic_;
  // What fall-backs have found out. It holds until the next setup.
  struct Lessons {
    OptionValues settings;
    bool leaves_cg = false, solves_directly = false, direct_solve_failed = false, has_floating_parts = false;
  } lessons_;
  std::optional<FloatingParts> floating_parts_;
  Array<double>::Identity values_of_parts_;
  RefreshPolicy refresh_policy_;
  Samples samples_;
  SolverReport report_;
  std::size_t setup_phases_ = 0;
};

}  // namespace cairn
