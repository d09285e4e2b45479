#include "plugins/hypre/parcsr.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>

namespace cairn::plugin {
namespace {

static_assert(std::is_same_v<HYPRE_Complex, double>, "this hypre's values are not double; set CAIRN_HYPRE=OFF");

bool is_on_host(HYPRE_MemoryLocation location) { return hypre_GetActualMemLocation(location) == hypre_MEMORY_HOST; }

void require_readable(hypre_ParCSRMatrix* matrix, MPI_Comm ranks) {
  int likeness = MPI_UNEQUAL;
  MPI_Comm_compare(hypre_ParCSRMatrixComm(matrix), ranks, &likeness);
  if (likeness != MPI_IDENT && likeness != MPI_CONGRUENT) {
    refuse("the matrix has other ranks than the communicator given to cairn_hypre_create");
  }
  hypre_CSRMatrix* diag = hypre_ParCSRMatrixDiag(matrix);
  if (!is_on_host(hypre_CSRMatrixMemoryLocation(diag))) refuse("the matrix is not in host memory");
  if (hypre_CSRMatrixNumRows(diag) != hypre_CSRMatrixNumCols(diag)) {
    refuse("the matrix must be square, and each rank must own the same columns as rows");
  }
  if (hypre_CSRMatrixI(diag) == nullptr) refuse("the matrix is not assembled");
}

template <class GlobalColumn>
void add_entries(Rows& rows, const hypre_CSRMatrix* block, HYPRE_Int row, const GlobalColumn& global_column) {
  if (hypre_CSRMatrixNumCols(block) == 0) return;
  for (HYPRE_Int k = hypre_CSRMatrixI(block)[row]; k < hypre_CSRMatrixI(block)[row + 1]; ++k) {
    rows.add(global_column(hypre_CSRMatrixJ(block)[k]), hypre_CSRMatrixData(block)[k]);
  }
}

}  // namespace

Rows read_rows(hypre_ParCSRMatrix* matrix, MPI_Comm ranks) {
  require_readable(require(matrix, "matrix"), ranks);
  const hypre_CSRMatrix *diag = hypre_ParCSRMatrixDiag(matrix), *offd = hypre_ParCSRMatrixOffd(matrix);
  const int64_t first_column = hypre_ParCSRMatrixFirstColDiag(matrix);
  const HYPRE_BigInt* column_map = hypre_ParCSRMatrixColMapOffd(matrix);
  Rows rows;
  rows.reserve(int64_t{hypre_CSRMatrixNumNonzeros(diag)} + hypre_CSRMatrixNumNonzeros(offd));
  for (HYPRE_Int row = 0; row < hypre_CSRMatrixNumRows(diag); ++row) {
    add_entries(rows, diag, row, [&](HYPRE_Int column) { return first_column + column; });
    add_entries(rows, offd, row, [&](HYPRE_Int column) { return column_map[column]; });
    rows.end_row();
  }
  return rows;
}

double* entries(hypre_ParVector* vector, const char* name, int64_t size) {
  const hypre_Vector* local = hypre_ParVectorLocalVector(require(vector, name));
  const auto refuse_vector = [&](const std::string& reason) { refuse(std::string("the vector ") + name + reason); };
  if (!is_on_host(hypre_VectorMemoryLocation(local))) refuse_vector(" is not in host memory");
  if (hypre_VectorNumVectors(local) != 1) refuse_vector(" has several components");
  if (hypre_VectorSize(local) != size) {
    refuse_vector(" has " + std::to_string(hypre_VectorSize(local)) + " entries on a rank that owns " +
                  std::to_string(size) + " rows");
  }
  if (size > 0 && hypre_VectorData(local) == nullptr) refuse_vector(" is not initialised");
  return hypre_VectorData(local);
}

void mark_written([[maybe_unused]] hypre_ParVector* vector) {
#ifdef hypre_ParVectorAllZeros
  hypre_ParVectorAllZeros(vector) = 0;
#endif
}

void fill_with_nan(hypre_ParVector* vector) noexcept {
  if (vector == nullptr) return;
  const hypre_Vector* local = hypre_ParVectorLocalVector(vector);
  if (!is_on_host(hypre_VectorMemoryLocation(local)) || hypre_VectorData(local) == nullptr) return;
  std::fill_n(hypre_VectorData(local), hypre_VectorSize(local), std::numeric_limits<double>::quiet_NaN());
  mark_written(vector);
}

}  // namespace cairn::plugin
