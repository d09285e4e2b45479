#include "plugins/amgx_api/solver.hpp"

using namespace cairn::amgx;

struct AMGX_solver_handle_struct : Solver {
  using Solver::Solver;
};

AMGX_RC AMGX_solver_create(AMGX_solver_handle* solver, AMGX_resources_handle resources, AMGX_Mode mode,
                           AMGX_config_handle config) {
  return guard(__func__, [&] {
    AMGX_solver_handle& result = required(solver, "solver");
    result = new AMGX_solver_handle_struct(Mode(resources, mode), Settings(required(config, "config").parameters));
  });
}

AMGX_RC AMGX_solver_destroy(AMGX_solver_handle solver) {
  delete solver;
  return AMGX_RC_OK;
}

AMGX_RC AMGX_solver_setup(AMGX_solver_handle solver, AMGX_matrix_handle matrix) {
  return guard(__func__, [&] {
    required(matrix, "matrix").uploaded();
    required(solver, "solver").mode.require_same(matrix->mode);
    solver->setup(matrix->matrix);
  });
}

AMGX_RC AMGX_solver_resetup(AMGX_solver_handle solver, AMGX_matrix_handle matrix) {
  return AMGX_solver_setup(solver, matrix);
}

AMGX_RC AMGX_solver_solve(AMGX_solver_handle solver, AMGX_vector_handle b, AMGX_vector_handle x) {
  return guard(__func__, [&] { required(solver, "solver").solve(required(b, "b"), required(x, "x"), false); });
}

AMGX_RC AMGX_solver_solve_with_0_initial_guess(AMGX_solver_handle solver, AMGX_vector_handle b, AMGX_vector_handle x) {
  return guard(__func__, [&] { required(solver, "solver").solve(required(b, "b"), required(x, "x"), true); });
}

AMGX_RC AMGX_solver_get_status(AMGX_solver_handle solver, AMGX_SOLVE_STATUS* status) {
  return guard(__func__, [&] { required(status, "status") = required(solver, "solver").outcome.status; });
}

AMGX_RC AMGX_solver_get_iterations_number(AMGX_solver_handle solver, int* iterations) {
  return guard(__func__, [&] { required(iterations, "iterations") = required(solver, "solver").outcome.iterations; });
}

AMGX_RC AMGX_solver_get_iteration_residual(AMGX_solver_handle solver, int iteration, int component, double* norm) {
  return guard(__func__, [&] {
    const auto& history = required(solver, "solver").outcome.history;
    const auto found = history.find(iteration);
    if (found == history.end())
      refuse("iteration ", iteration, " was not made, or needs monitor_residual=1 and store_res_history=1");
    if (static_cast<std::size_t>(component) >= found->second.size())
      refuse("there is no norm for component ", component);
    required(norm, "norm") = found->second[component];
  });
}

AMGX_RC AMGX_solver_calculate_residual_norm(AMGX_solver_handle solver, AMGX_matrix_handle matrix, AMGX_vector_handle b,
                                            AMGX_vector_handle x, void* norms) {
  return guard(__func__, [&] {
    const Matrix& a = required(matrix, "matrix").uploaded();
    Vector rhs, solution;
    a.group.ranks->together([&] {
      matrix->mode.require_same(required(b, "b").mode);
      matrix->mode.require_same(required(x, "x").mode);
      rhs = a.view(*b, "b");
      solution = a.view(*x, "x");
    });
    Residual residual(a, required(solver, "solver").settings, rhs.get(), solution.get());
    matrix->mode.vectors.write(residual.norms_of(residual.compute(false)), norms, "norms");
  });
}
