/* hypre's PCG, preconditioned by Cairn, solves -u'' = 2 with u(0) = u(1) = 0. Differences are exact for x (1 - x). */
#include <HYPRE.h>
#include <cairn_hypre.h>
#include <math.h>
#include <stdio.h>

enum { POINTS = 2000 };

static void assemble(HYPRE_BigInt first, HYPRE_BigInt last, HYPRE_IJMatrix* matrix) {
  HYPRE_IJMatrixCreate(MPI_COMM_WORLD, first, last, first, last, matrix);
  HYPRE_IJMatrixSetObjectType(*matrix, HYPRE_PARCSR);
  HYPRE_IJMatrixInitialize(*matrix);
  for (HYPRE_BigInt row = first; row <= last; ++row) {
    const HYPRE_BigInt columns[] = {row - 1, row, row + 1};
    const double values[] = {-1, 2, -1};
    const int skipped = row == 1;
    HYPRE_Int count = 3 - skipped - (row == POINTS);
    HYPRE_IJMatrixSetValues(*matrix, 1, &count, &row, columns + skipped, values + skipped);
  }
  HYPRE_IJMatrixAssemble(*matrix);
}

static HYPRE_ParVector constant(HYPRE_BigInt first, HYPRE_BigInt last, double value, HYPRE_IJVector* vector) {
  void* object;
  HYPRE_IJVectorCreate(MPI_COMM_WORLD, first, last, vector);
  HYPRE_IJVectorSetObjectType(*vector, HYPRE_PARCSR);
  HYPRE_IJVectorInitialize(*vector);
  HYPRE_IJVectorAssemble(*vector);
  HYPRE_IJVectorGetObject(*vector, &object);
  HYPRE_ParVectorSetConstantValues(object, value);
  return object;
}

static HYPRE_Int solve(HYPRE_ParCSRMatrix A, HYPRE_ParVector b, HYPRE_ParVector x) {
  HYPRE_Solver pcg;
  HYPRE_ParCSRPCGCreate(MPI_COMM_WORLD, &pcg);
  HYPRE_ParCSRPCGSetTol(pcg, 1e-10);
  HYPRE_ParCSRPCGSetMaxIter(pcg, 40);

  HYPRE_Solver amg;
  cairn_hypre_create("auto", MPI_COMM_WORLD, &amg);
  HYPRE_ParCSRPCGSetPrecond(pcg, cairn_hypre_solve, cairn_hypre_setup, amg);
  HYPRE_ParCSRPCGSetup(pcg, A, b, x);
  HYPRE_ParCSRPCGSolve(pcg, A, b, x);
  cairn_hypre_destroy(amg);

  HYPRE_ParCSRPCGDestroy(pcg);
  return HYPRE_GetError();
}

int main(int argc, char** argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  HYPRE_Init();

  const HYPRE_BigInt first = POINTS * rank / ranks + 1, last = POINTS * (rank + 1) / ranks;
  const double h = 1.0 / (POINTS + 1);
  HYPRE_IJMatrix matrix;
  HYPRE_IJVector b, x;
  void* A;
  assemble(first, last, &matrix);
  HYPRE_IJMatrixGetObject(matrix, &A);
  const HYPRE_Int error = solve(A, constant(first, last, 2 * h * h, &b), constant(first, last, 0, &x));
  if (error != 0) fprintf(stderr, "hypre's error flag is %d. %s\n", (int)error, cairn_hypre_last_error());

  int wrong = 0;
  for (HYPRE_BigInt row = first; row <= last; ++row) {
    double u;
    HYPRE_IJVectorGetValues(x, 1, &row, &u);
    wrong += !(fabs(u - row * h * (1 - row * h)) < 1e-9);
  }
  printf("rank %d has %d wrong values\n", rank, wrong);

  HYPRE_IJVectorDestroy(x);
  HYPRE_IJVectorDestroy(b);
  HYPRE_IJMatrixDestroy(matrix);
  HYPRE_Finalize();
  MPI_Finalize();
  return error != 0 || wrong != 0;
}
