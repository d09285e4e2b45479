/* A program written for hypre, with no word of Cairn in its code: -u'' = 2 on (0, 1) by PCG with BoomerAMG. */
#include <HYPRE.h>
#include <HYPRE_parcsr_ls.h>
#include <math.h>
#include <stdio.h>

enum { rows_per_rank = 500 };

static HYPRE_ParVector make_vector(HYPRE_BigInt first, HYPRE_BigInt last, double value, HYPRE_IJVector* ij) {
  void* object = NULL;
  HYPRE_IJVectorCreate(MPI_COMM_WORLD, first, last, ij);
  HYPRE_IJVectorSetObjectType(*ij, HYPRE_PARCSR);
  HYPRE_IJVectorInitialize(*ij);
  for (HYPRE_BigInt row = first; row <= last; ++row) HYPRE_IJVectorSetValues(*ij, 1, &row, &value);
  HYPRE_IJVectorAssemble(*ij);
  HYPRE_IJVectorGetObject(*ij, &object);
  return object;
}

int main(int argc, char** argv) {
  int rank = 0, ranks = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  HYPRE_Init();
  const HYPRE_BigInt size = ranks * rows_per_rank, first = rank * rows_per_rank, last = first + rows_per_rank - 1;
  const double h = 1.0 / (size + 1);

  HYPRE_IJMatrix ij_a;
  void* a = NULL;
  HYPRE_IJMatrixCreate(MPI_COMM_WORLD, first, last, first, last, &ij_a);
  HYPRE_IJMatrixSetObjectType(ij_a, HYPRE_PARCSR);
  HYPRE_IJMatrixInitialize(ij_a);
  for (HYPRE_BigInt row = first; row <= last; ++row) {
    const HYPRE_BigInt columns[] = {row - 1, row, row + 1};
    const double values[] = {-1, 2, -1};
    const int skipped = row == 0;
    HYPRE_Int length = 3 - skipped - (row == size - 1);
    HYPRE_IJMatrixSetValues(ij_a, 1, &length, &row, columns + skipped, values + skipped);
  }
  HYPRE_IJMatrixAssemble(ij_a);
  HYPRE_IJMatrixGetObject(ij_a, &a);
  HYPRE_IJVector ij_b, ij_x;
  HYPRE_ParVector b = make_vector(first, last, 2 * h * h, &ij_b), x = make_vector(first, last, 0, &ij_x);

  HYPRE_Solver amg, pcg;
  HYPRE_BoomerAMGCreate(&amg);
  HYPRE_BoomerAMGSetTol(amg, 0);
  HYPRE_BoomerAMGSetMaxIter(amg, 1);
  HYPRE_ParCSRPCGCreate(MPI_COMM_WORLD, &pcg);
  HYPRE_ParCSRPCGSetPrecond(pcg, HYPRE_BoomerAMGSolve, HYPRE_BoomerAMGSetup, amg);
  HYPRE_ParCSRPCGSetup(pcg, a, b, x);
  HYPRE_ParCSRPCGSolve(pcg, a, b, x);

  const double place = (last + 1) * h, exact = place * (1 - place);
  double u = 0;
  HYPRE_IJVectorGetValues(ij_x, 1, &last, &u);
  printf("u(%.3f) = %.6f, and should be %.6f\n", place, u, exact);
  const int failed = HYPRE_GetError() != 0 || !(fabs(u - exact) < 1e-6);

  HYPRE_ParCSRPCGDestroy(pcg);
  HYPRE_BoomerAMGDestroy(amg);
  HYPRE_IJVectorDestroy(ij_x);
  HYPRE_IJVectorDestroy(ij_b);
  HYPRE_IJMatrixDestroy(ij_a);
  HYPRE_Finalize();
  MPI_Finalize();
  return failed;
}
