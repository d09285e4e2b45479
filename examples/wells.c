/* Finds how a reservoir with five wells answers when 100 more barrels of water a day are injected. The wells are
 * eliminated from the system, which GMRES solves with the CPR preconditioner. */
#include "wells_reservoir.h"

/* A well has a segment in each layer, with a pressure and an upward rate. */
enum { SEGMENT_PRESSURE, RATE };
enum { BALANCE, FRICTION }; /* its equations; the top segment has the well's control in the place of friction */

static cairn_matrix* make_matrix(cairn_context* context, const reservoir* rock) {
  const int64_t rows = 2 * rock->cells;
  int64_t* offsets = allocate(rows + 1, sizeof(int64_t));
  int64_t* columns = allocate(14 * rows, sizeof(int64_t));
  double* values = allocate(14 * rows, sizeof(double));
  for (int64_t row = 0; row < rows; ++row) {
    const int64_t first = offsets[row];
    offsets[row + 1] = first + jacobian_row(rock, row / 2, (int)(row % 2), &columns[first], &values[first]);
  }
  cairn_matrix* a;
  check(cairn_matrix_create_csr(context, rows, rows, offsets, columns, values, 0, CAIRN_MEMORY_HOST, &a));
  free(values);
  free(columns);
  free(offsets);
  return a;
}

static cairn_wells* make_wells(cairn_context* context, const reservoir* rock) {
  enum { MOST = WELLS * 85 };
  static int64_t segment_offsets[WELLS + 1], offsets[MOST + 1], cells[MOST], d_offsets[MOST + 1], d_columns[3 * MOST];
  static double b[MOST][2][2], c[MOST][2][2], d[3 * MOST][2][2];
  const int64_t layers = rock->size[2];
  for (int64_t segment = 0, k = 0; segment < WELLS * layers; ++segment) {
    const int well = (int)(segment / layers);
    const int64_t layer = segment % layers, own = k++;
    cells[segment] = well_cell(rock, well, layer);
    for (int phase = 0; phase < PHASES; ++phase) {
      double flux[2];
      perforation(rock, well, cells[segment], phase, flux);
      b[segment][BALANCE][PRESSURE] -= flux[PRESSURE];
      b[segment][BALANCE][SATURATION] -= flux[SATURATION];
      c[segment][SEGMENT_PRESSURE][phase] = -flux[PRESSURE];
      d[own][BALANCE][SEGMENT_PRESSURE] += flux[PRESSURE];
    }
    d_columns[own] = layer;
    d[own][BALANCE][RATE] = 1;
    d[own][FRICTION][layer == 0 && well == INJECTOR ? RATE : SEGMENT_PRESSURE] = 1;
    if (layer > 0) {
      d[own][FRICTION][RATE] = -1e-4;
      d_columns[k] = layer - 1;
      d[k++][FRICTION][SEGMENT_PRESSURE] = -1;
    }
    if (layer < layers - 1) {
      d_columns[k] = layer + 1;
      d[k++][BALANCE][RATE] = -1;
    }
    segment_offsets[well + 1] = offsets[segment + 1] = segment + 1;
    d_offsets[segment + 1] = k;
  }
  const cairn_well_blocks b_blocks = {offsets, cells, b[0][0]}, c_blocks = {offsets, cells, c[0][0]};
  const cairn_well_blocks d_blocks = {d_offsets, d_columns, d[0][0]};
  cairn_wells* wells;
  check(cairn_wells_create(context, rock->cells, 2, WELLS, segment_offsets, 2, &b_blocks, &c_blocks, &d_blocks, 0,
                           CAIRN_MEMORY_HOST, &wells));
  return wells;
}

static double statistic(const cairn_solver* solver, const char* name) {
  double value;
  check(cairn_solver_get_statistic(solver, name, &value));
  return value;
}

/* What is injected must be produced or stored. Returns an exit status. */
static int check_balance(const reservoir* rock, const double* of_cells, const double* of_wells) {
  double stored = 0, produced = 0;
  for (int64_t cell = 0; cell < rock->cells; ++cell) {
    stored += pore_volume_a_day * compressibility * of_cells[2 * cell + PRESSURE];
  }
  for (int well = 0; well < WELLS; ++well) produced += well == INJECTOR ? 0 : of_wells[2 * well * rock->size[2] + RATE];
  printf("of 100 barrels a day, %.4f are produced and %.4f are stored\n", produced, stored);
  return fabs(produced + stored - 100) < 1e-3 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(void) {
  const reservoir rock = make_reservoir();
  const int64_t rows = 2 * rock.cells, well_rows = 2 * WELLS * rock.size[2];
  double* of_cells = allocate(rows, sizeof(double));
  double* of_wells = allocate(well_rows, sizeof(double));
  of_wells[2 * INJECTOR * rock.size[2] + FRICTION] = -100;

  cairn_context* context;
  cairn_vector *r, *x, *r_w, *x_w;
  check(cairn_context_create("auto", &context));
  cairn_matrix* a = make_matrix(context, &rock);
  cairn_wells* wells = make_wells(context, &rock);
  check(cairn_vector_create(context, rows, &r));
  check(cairn_vector_create(context, rows, &x));
  check(cairn_vector_create(context, well_rows, &r_w));
  check(cairn_vector_create(context, well_rows, &x_w));
  check(cairn_vector_set_values(r_w, of_wells, CAIRN_MEMORY_HOST));

  cairn_solver* solver;
  check(cairn_solver_create(context, &solver));
  check(cairn_solver_set_option(solver, "preconditioner", "cpr"));
  check(cairn_solver_set_option(solver, "unknowns_per_node", "2"));
  check(cairn_solver_set_wells(solver, wells));
  check(cairn_solver_setup(solver, a));

  check(cairn_wells_eliminate(wells, r_w, r));
  check(cairn_solver_solve(solver, r, x));
  check(cairn_wells_recover(wells, r_w, x, x_w));
  check(cairn_vector_get_values(x, of_cells, CAIRN_MEMORY_HOST));
  check(cairn_vector_get_values(x_w, of_wells, CAIRN_MEMORY_HOST));
  printf("%lld cells: setup %.1f ms, %.0f iterations in %.1f ms\n", (long long)rock.cells,
         statistic(solver, "setup_ms"), statistic(solver, "iterations"), statistic(solver, "solve_ms"));
  const int status = check_balance(&rock, of_cells, of_wells);

  cairn_solver_destroy(solver);
  cairn_vector_destroy(x_w);
  cairn_vector_destroy(r_w);
  cairn_vector_destroy(x);
  cairn_vector_destroy(r);
  cairn_wells_destroy(wells);
  cairn_matrix_destroy(a);
  cairn_context_destroy(context);
  free(of_wells);
  free(of_cells);
  free(rock.kz);
  free(rock.kx);
  return status;
}
