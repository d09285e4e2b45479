// Cairn's solver under AMGX's rules for stopping.
#pragma once

#include <utility>

#include "plugins/amgx_api/residual.hpp"

namespace cairn::amgx {

struct Outcome {
  AMGX_SOLVE_STATUS status = AMGX_SOLVE_FAILED;
  int iterations = 0;
  std::map<int, Norms> history;  // by iteration
  std::string trouble;           // why Cairn's solve stopped short
};

// Every function is collective.
class Solver {
 public:
  Solver(Mode solver_mode, Settings solver_settings)
      : mode(std::move(solver_mode)), settings(std::move(solver_settings)) {}

  void setup(const std::shared_ptr<Matrix>& a);
  void solve(const AMGX_vector_handle_struct& b, AMGX_vector_handle_struct& x, bool from_zero);

  const Mode mode;
  const Settings settings;
  Outcome outcome;

 private:
  void set_option(const std::string& name, const std::string& value);
  double statistic(const char* name) const;
  void run_cycles(Residual& residual, cairn_vector* x, bool x_is_zero);
  void iterate(Residual& residual, cairn_vector* x, bool x_is_zero);
  bool reduce(const cairn_vector* r, cairn_vector* correction, double factor);
  Norms goals(const Norms& first) const;
  void print_setup() const;
  void print_solve() const;

  std::shared_ptr<Matrix> a_;
  Owned<cairn_solver> solver_;
};

}  // namespace cairn::amgx
