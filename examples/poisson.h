/* What the examples share: a way to stop at an error, and the problem -(u_xx + u_yy) = f on the unit square, with
 * u = 0 on its edge. The solution is x (1 - x) y (1 - y), for which the five-point stencil is exact. */
#ifndef POISSON_H
#define POISSON_H

#include <cairn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __CUDACC__
#define ON_HOST_AND_DEVICE static inline __host__ __device__
#else
#define ON_HOST_AND_DEVICE static inline
#endif

enum { SIDE = 100, ROWS = SIDE * SIDE, STENCIL = 5 };

static inline void check(cairn_status status) {
  if (status == CAIRN_SUCCESS) return;
  fprintf(stderr, "%s: %s\n", cairn_status_name(status), cairn_last_error());
  exit(EXIT_FAILURE);
}

/* Writes a row's entries, the diagonal first, and returns how many there are. */
ON_HOST_AND_DEVICE int poisson_row(int64_t row, int64_t* columns, double* values) {
  const double scale = (SIDE + 1.0) * (SIDE + 1.0);
  int count = 0;
  columns[count++] = row;
  if (row % SIDE > 0) columns[count++] = row - 1;
  if (row % SIDE < SIDE - 1) columns[count++] = row + 1;
  if (row >= SIDE) columns[count++] = row - SIDE;
  if (row < ROWS - SIDE) columns[count++] = row + SIDE;
  for (int k = 0; k < count; ++k) values[k] = k == 0 ? 4 * scale : -scale;
  return count;
}

ON_HOST_AND_DEVICE double parabola(int64_t point) {
  const double x = (double)(point + 1) / (SIDE + 1);
  return x * (1 - x);
}

ON_HOST_AND_DEVICE double poisson_source(int64_t row) { return 2 * (parabola(row % SIDE) + parabola(row / SIDE)); }

static inline double poisson_solution(int64_t row) { return parabola(row % SIDE) * parabola(row / SIDE); }

/* Compares `count` values, of the rows from `first` on, with `factor` times the solution. Returns an exit status. */
static inline int compare_with_solution(const double* u, int64_t first, int64_t count, double factor) {
  double squares = 0;
  for (int64_t i = 0; i < count; ++i) squares += pow(u[i] - factor * poisson_solution(first + i), 2);
  printf("rows %lld to %lld: the error is %.1e\n", (long long)first, (long long)(first + count - 1), sqrt(squares));
  return sqrt(squares) < 1e-6 ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
