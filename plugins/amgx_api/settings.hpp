// What Cairn keeps of AMGX's parameters.
#pragma once

#include "plugins/amgx_api/parameters.hpp"

namespace cairn::amgx {

enum class Norm { l1, l1_scaled, l2, largest };

struct Settings {
  explicit Settings(const Parameters& parameters);

  // One line for the user.
  std::string describe() const;

  // A fixed number of cycles, as a preconditioner in the caller's Krylov method.
  bool only_cycles = false;
  // Without this, AMGX makes all its iterations and calls that success.
  bool tests_convergence = false;
  int max_iterations = 0;
  // A solve ends when it meets either.
  double absolute_tolerance = 0, relative_tolerance = 0;
  Norm norm = Norm::l2;
  bool norm_for_each_component = true;

  bool keeps_history = false, prints_solve = false, prints_levels = false;
  bool failure_ends_program = false, blocks_by_columns = false, rhs_from_row_sums = false;
  Parameters::Scope cairn_options;
};

}  // namespace cairn::amgx

struct AMGX_config_handle_struct {
  cairn::amgx::Parameters parameters;
};
