/* The Jacobian of an implicit step of oil and water flow, in feet, days, psi and barrels. Each cell has a pressure and
 * a water saturation, and a balance of water and of oil. The rock is that of SPE10 if SPE10_DIR names the folder of
 * spe10_kx.f32 and spe10_kz.f32, and otherwise a small made-up one. */
#ifndef WELLS_RESERVOIR_H
#define WELLS_RESERVOIR_H

#include "poisson.h"

enum { WATER, OIL, PHASES };
enum { PRESSURE, SATURATION };
enum { WELLS = 5, INJECTOR = 0 };

static const double cell_size[3] = {20, 10, 2};
static const double darcy = 0.001127;
static const double pore_volume_a_day = 20 * 10 * 2 * 0.2 / 5.615 / 10; /* for a step of ten days */
static const double compressibility = 3e-6;

typedef struct {
  int64_t size[3], cells;
  float *kx, *kz; /* in millidarcy */
} reservoir;

static inline void* allocate(int64_t count, size_t bytes) {
  void* array = calloc((size_t)count, bytes);
  if (array == NULL) {
    fprintf(stderr, "out of memory\n");
    exit(EXIT_FAILURE);
  }
  return array;
}

static inline void read_field(const char* folder, const char* name, float* field, int64_t cells) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE* file = fopen(path, "rb");
  if (file == NULL || fread(field, sizeof *field, (size_t)cells, file) != (size_t)cells) {
    fprintf(stderr, "cannot read 60 x 220 x 85 floats from %s\n", path);
    exit(EXIT_FAILURE);
  }
  fclose(file);
}

static inline reservoir make_reservoir(void) {
  const char* folder = getenv("SPE10_DIR");
  reservoir rock = {{folder ? 60 : 12, folder ? 220 : 44, folder ? 85 : 10}, 0, NULL, NULL};
  rock.cells = rock.size[0] * rock.size[1] * rock.size[2];
  rock.kx = allocate(rock.cells, sizeof(float));
  rock.kz = allocate(rock.cells, sizeof(float));
  if (folder) {
    read_field(folder, "spe10_kx.f32", rock.kx, rock.cells);
    read_field(folder, "spe10_kz.f32", rock.kz, rock.cells);
  }
  for (int64_t cell = 0; !folder && cell < rock.cells; ++cell) {
    rock.kx[cell] = (float)pow(10, 1.5 + sin(0.5 * (double)cell) + sin(0.013 * (double)cell));
    rock.kz[cell] = rock.kx[cell] / 10;
  }
  return rock;
}

/* The injector stands in the middle, and a producer in each corner. */
static inline int64_t well_cell(const reservoir* rock, int well, int64_t layer) {
  const int64_t x = well == INJECTOR ? rock->size[0] / 2 : well % 2 * (rock->size[0] - 1);
  const int64_t y = well == INJECTOR ? rock->size[1] / 2 : (well - 1) / 2 * (rock->size[1] - 1);
  return x + rock->size[0] * (y + rock->size[1] * layer);
}

/* The state at which the Jacobian is taken: pressure and water both fall with the distance from the injector. */
static inline double distance(const reservoir* rock, int64_t cell) {
  const int64_t x = cell % rock->size[0] - rock->size[0] / 2;
  const int64_t y = cell / rock->size[0] % rock->size[1] - rock->size[1] / 2;
  return hypot((double)x * cell_size[0], (double)y * cell_size[1]);
}
static inline double pressure(const reservoir* rock, int64_t cell) { return 8000 - 400 * log1p(distance(rock, cell)); }
static inline double saturation(const reservoir* rock, int64_t cell, int phase) {
  const double water = 0.25 + 0.5 * exp(-pow(distance(rock, cell) / 200, 2));
  return phase == WATER ? water : 1 - water;
}

/* A phase's mobility, and its derivative by the water saturation. */
static inline double mobility(const reservoir* rock, int64_t cell, int phase) {
  return pow((saturation(rock, cell, phase) - 0.2) / 0.6, 2) / (phase == WATER ? 0.3 : 3);
}
static inline double mobility_slope(const reservoir* rock, int64_t cell, int phase) {
  return (phase == WATER ? 2 : -2) * mobility(rock, cell, phase) / (saturation(rock, cell, phase) - 0.2);
}

static inline double transmissibility(const reservoir* rock, int64_t cell, int64_t other, int axis) {
  const float* k = axis == 2 ? rock->kz : rock->kx;
  const double area_over_length = cell_size[(axis + 1) % 3] * cell_size[(axis + 2) % 3] / cell_size[axis];
  return darcy * area_over_length * 2 * k[cell] * k[other] / (k[cell] + k[other]);
}

/* The derivatives of a phase's flux from a cell into a well, by the cell's unknowns. */
static inline void perforation(const reservoir* rock, int well, int64_t cell, int phase, double derivatives[2]) {
  const double well_index = darcy * 3 * rock->kx[cell] * cell_size[2];
  const double drawdown = well == INJECTOR ? -100 : 100;
  derivatives[PRESSURE] = derivatives[SATURATION] = 0;
  for (int moving = 0; moving < PHASES; ++moving) {
    if (well == INJECTOR ? phase != WATER : phase != moving) continue; /* injected water displaces both phases */
    derivatives[PRESSURE] += well_index * mobility(rock, cell, moving);
    derivatives[SATURATION] += well_index * mobility_slope(rock, cell, moving) * drawdown;
  }
}

/* Writes the row of a phase's balance in a cell, and returns its length: at most 14. */
static inline int jacobian_row(const reservoir* rock, int64_t cell, int phase, int64_t* columns, double* values) {
  const int64_t strides[3] = {1, rock->size[0], rock->size[0] * rock->size[1]};
  double* own = values;
  own[PRESSURE] = own[SATURATION] = 0;
  for (int well = 0; well < WELLS; ++well) {
    if (cell == well_cell(rock, well, cell / strides[2])) perforation(rock, well, cell, phase, own);
  }
  own[PRESSURE] += pore_volume_a_day * compressibility * saturation(rock, cell, phase);
  own[SATURATION] += phase == WATER ? pore_volume_a_day : -pore_volume_a_day;
  int count = 0;
  columns[count++] = 2 * cell + PRESSURE;
  columns[count++] = 2 * cell + SATURATION;

  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, side = face % 2 == 0 ? -1 : 1;
    const int64_t place = cell / strides[axis] % rock->size[axis] + side, other = cell + side * strides[axis];
    if (place < 0 || place == rock->size[axis]) continue;
    const double t = transmissibility(rock, cell, other, axis), drop = pressure(rock, cell) - pressure(rock, other);
    const int64_t upstream = drop > 0 || (drop == 0 && side > 0) ? cell : other;
    own[PRESSURE] += t * mobility(rock, upstream, phase);
    columns[count] = 2 * other + PRESSURE;
    values[count++] = -t * mobility(rock, upstream, phase);
    if (upstream != cell) {
      columns[count] = 2 * other + SATURATION;
      values[count++] = 0;
    }
    values[upstream == cell ? SATURATION : count - 1] += t * mobility_slope(rock, upstream, phase) * drop;
  }
  return count;
}

#endif
