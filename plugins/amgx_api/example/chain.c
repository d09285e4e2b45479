/* A program written for AMGX. It solves -u'' = 1 on a chain of points, whose solution is a parabola. */
#include <amgx_c.h>

enum { N = 1000 };

static int offsets[N + 1], columns[3 * N];
static double values[3 * N], f[N], u[N];

int main(void) {
  int entries = 0;
  for (int i = 0; i < N; ++i) {
    for (int j = i > 0 ? i - 1 : 0; j <= i + 1 && j < N; ++j, ++entries) {
      columns[entries] = j;
      values[entries] = i == j ? 2 : -1;
    }
    offsets[i + 1] = entries;
    f[i] = 1;
  }

  AMGX_config_handle config;
  AMGX_resources_handle resources;
  AMGX_matrix_handle a;
  AMGX_vector_handle b, x;
  AMGX_solver_handle solver;
  AMGX_SAFE_CALL(AMGX_initialize());
  AMGX_SAFE_CALL(
      AMGX_config_create(&config, "solver=PCG, monitor_residual=1, convergence=RELATIVE_INI, tolerance=1e-9"));
  AMGX_SAFE_CALL(AMGX_resources_create_simple(&resources, config));
  AMGX_SAFE_CALL(AMGX_matrix_create(&a, resources, AMGX_mode_dDDI));
  AMGX_SAFE_CALL(AMGX_vector_create(&b, resources, AMGX_mode_dDDI));
  AMGX_SAFE_CALL(AMGX_vector_create(&x, resources, AMGX_mode_dDDI));
  AMGX_SAFE_CALL(AMGX_solver_create(&solver, resources, AMGX_mode_dDDI, config));

  AMGX_SAFE_CALL(AMGX_matrix_upload_all(a, N, entries, 1, 1, offsets, columns, values, NULL));
  AMGX_SAFE_CALL(AMGX_vector_upload(b, N, 1, f));
  AMGX_SAFE_CALL(AMGX_vector_set_zero(x, N, 1));
  AMGX_SAFE_CALL(AMGX_solver_setup(solver, a));
  AMGX_SAFE_CALL(AMGX_solver_solve(solver, b, x));
  AMGX_SAFE_CALL(AMGX_vector_download(x, u));

  AMGX_solver_destroy(solver);
  AMGX_vector_destroy(x);
  AMGX_vector_destroy(b);
  AMGX_matrix_destroy(a);
  AMGX_resources_destroy(resources);
  AMGX_config_destroy(config);
  AMGX_finalize();

  const double error = u[0] / (0.5 * N) - 1;
  printf("u[0] = %.6f, with a relative error of %.1e\n", u[0], error);
  return error * error < 1e-14 ? EXIT_SUCCESS : EXIT_FAILURE;
}
