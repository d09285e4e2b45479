/* A program whose arrays all lie in device memory. Without a GPU that is the host's. */
#include "support.h"

/* More rows than a call can have and still be gathered on the host. */
enum { rows = 5000, most = 3 * rows };

static void* arrays[16];
static int array_count = 0;

static void* on_device(const void* numbers, size_t bytes) {
  char* array = hypre_TAlloc(char, bytes, HYPRE_MEMORY_DEVICE);
  hypre_TMemcpy(array, numbers, char, bytes, HYPRE_MEMORY_DEVICE, HYPRE_MEMORY_HOST);
  return arrays[array_count++] = array;
}

#define ON_DEVICE(...) on_device(__VA_ARGS__, sizeof(__VA_ARGS__))
#define TO_HOST(to, from, count) \
  hypre_TMemcpy(to, from, char, (count) * sizeof *(to), HYPRE_MEMORY_HOST, HYPRE_MEMORY_DEVICE)

/* (-1, 4, -1) with the diagonal first, in two halves of which the next rank's first row gets a part from this one. */
static void assembles_solves_and_reads(void) {
  static int numbers[rows], lengths[rows], columns[most], kinds[rows];
  static double values[most], sides[rows], found[most];
  const int first = 1 + rank * rows, last_of_all = ranks * rows, next = 1 + (rank + 1) % ranks * rows;
  int count = 0;
  for (int k = 0; k < rows; ++k) {
    const int row = numbers[k] = first + k, start = count;
    columns[count] = row, values[count++] = k == 0 ? 1 : 2;
    if (row < last_of_all) columns[count] = row + 1, values[count++] = -0.5;
    if (row > 1) columns[count] = row - 1, values[count++] = -0.5;
    lengths[k] = count - start;
    sides[k] = row < last_of_all ? 2 * row : 3 * row + 1; /* so that each unknown is its row's number */
  }
  int *device_rows = ON_DEVICE(numbers), *device_lengths = ON_DEVICE(lengths), *device_columns = ON_DEVICE(columns);
  int* device_next = ON_DEVICE((int[]){next});
  double *device_values = ON_DEVICE(values), *device_sides = ON_DEVICE(sides), *two = ON_DEVICE((double[]){2});

  Matrix a = {new_matrix(first, rows, first, rows), NULL};
  for (int round = 0; round < 2; ++round) {
    HYPRE_IJMatrixInitialize(a.ij);
    HYPRE_IJMatrixSetValues(a.ij, rows, device_lengths, device_rows, device_columns, device_values);
    HYPRE_IJMatrixAddToValues(a.ij, rows, device_lengths, device_rows, device_columns, device_values);
    HYPRE_IJMatrixAddToValues(a.ij, 1, NULL, device_next, device_next, two);
    a = assemble(a.ij);
  }
  const Vector b = new_vector(first, rows), x = new_vector(first, rows);
  HYPRE_IJVectorSetValues(b.ij, rows, device_rows, device_sides);
  HYPRE_IJVectorSetValues(b.ij, 1, NULL, ON_DEVICE((double[]){sides[0] - 2}));
  HYPRE_IJVectorAddToValues(b.ij, 1, device_next, two);
  HYPRE_IJVectorAssemble(b.ij);

  HYPRE_Solver amg;
  HYPRE_BoomerAMGCreate(&amg);
  HYPRE_BoomerAMGSetTol(amg, 1e-12);
  HYPRE_BoomerAMGSetDofFunc(amg, ON_DEVICE(kinds));
  HYPRE_BoomerAMGSetup(amg, a.par, b.par, x.par);
  HYPRE_BoomerAMGSolve(amg, a.par, b.par, x.par);
  HYPRE_BoomerAMGDestroy(amg);
  HYPRE_IJVectorGetValues(x.ij, rows, device_rows, device_sides);
  TO_HOST(found, device_sides, rows);
  for (int k = 0; k < rows; ++k) CHECK(fabs(found[k] - numbers[k]) < 1e-4);

  HYPRE_IJMatrixGetValues(a.ij, rows, device_lengths, device_rows, device_columns, device_values);
  TO_HOST(found, device_values, count);
  for (int k = 0; k < count; ++k) CHECK(found[k] == (values[k] > 0 ? 4 : -1));
  int length = 0, *lent_columns = NULL, found_columns[3];
  double* lent_values = NULL;
  HYPRE_ParCSRMatrixGetRow(a.par, first, &length, &lent_columns, &lent_values);
  TO_HOST(found, lent_values, 3);
  TO_HOST(found_columns, lent_columns, 3);
  CHECK(length == 3 && found[1] == 4 && found[2] == -1 && found_columns[0] == first - 1);
  HYPRE_ParCSRMatrixRestoreRow(a.par, first, &length, &lent_columns, &lent_values);

  HYPRE_IJMatrixDestroy(a.ij);
  HYPRE_IJVectorDestroy(b.ij);
  HYPRE_IJVectorDestroy(x.ij);
  for (; array_count > 0; --array_count) hypre_TFree(arrays[array_count - 1], HYPRE_MEMORY_DEVICE);
}

static void the_same_with_the_location_set(void) {
  HYPRE_SetMemoryLocation(HYPRE_MEMORY_DEVICE);
  assembles_solves_and_reads();
}

static void allocates_zeros(void) {
  double *zeros = hypre_CTAlloc(double, 2, HYPRE_MEMORY_DEVICE), found[] = {1, 1};
  TO_HOST(found, zeros, 2);
  hypre_TFree(zeros, HYPRE_MEMORY_DEVICE);
  CHECK(found[0] == 0 && found[1] == 0 && zeros == NULL);
  CHECK(HYPRE_PrintDeviceInfo() == 0);
}

int main(void) {
  void (*const tests[])(void) = {assembles_solves_and_reads, the_same_with_the_location_set, allocates_zeros};
  return run_tests(tests, COUNT(tests));
}
