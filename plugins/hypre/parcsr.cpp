#include "plugins/hypre/parcsr.hpp"

#include <limits>
#include <type_traits>

#if defined(HYPRE_USING_CUDA) || defined(HYPRE_USING_HIP)
// The header that declares this needs the vendor's compiler. It returns the vendor's stream, which is a pointer.
void* hypre_DeviceDataComputeStream(hypre_DeviceData* data);
#endif

namespace cairn::plugin {
namespace {

static_assert(std::is_same_v<HYPRE_Complex, double>, "this hypre's values are not double; set CAIRN_HYPRE=OFF");

cairn_memory memory_of(HYPRE_MemoryLocation location) {
  const hypre_MemoryLocation actual = hypre_GetActualMemLocation(location);
  return actual == hypre_MEMORY_DEVICE || actual == hypre_MEMORY_UNIFIED ? CAIRN_MEMORY_DEVICE : CAIRN_MEMORY_HOST;
}

void require_readable(hypre_ParCSRMatrix* matrix, MPI_Comm ranks) {
  int likeness = MPI_UNEQUAL;
  MPI_Comm_compare(hypre_ParCSRMatrixComm(matrix), ranks, &likeness);
  if (likeness != MPI_IDENT && likeness != MPI_CONGRUENT) {
    refuse("the matrix has other ranks than the preconditioner");
  }
  hypre_CSRMatrix* diag = hypre_ParCSRMatrixDiag(matrix);
  if (hypre_CSRMatrixI(diag) == nullptr && hypre_CSRMatrixNumRows(diag) > 0) refuse("the matrix is not assembled");
}

cairn_csr arrays_of(const hypre_CSRMatrix* block) {
  const cairn_memory memory = memory_of(hypre_CSRMatrixMemoryLocation(block));
  return {integers(hypre_CSRMatrixI(block), memory),
          integers(hypre_CSRMatrixJ(block), memory),
          {hypre_CSRMatrixData(block), CAIRN_DOUBLE, memory}};
}

}  // namespace

Context open_hypre_context(const std::string& backend, MPI_Comm ranks) {
#if defined(HYPRE_USING_CUDA)
  return open_context_beside(backend, ranks, "cuda", hypre_HandleComputeStream(hypre_handle()));
#elif defined(HYPRE_USING_HIP)
  return open_context_beside(backend, ranks, "hip", hypre_HandleComputeStream(hypre_handle()));
#else
  return open_context(backend, ranks);
#endif
}

Rows read_rows_of_any_shape(hypre_ParCSRMatrix* matrix, MPI_Comm ranks) {
  require_readable(require(matrix, "matrix"), ranks);
  const hypre_CSRMatrix *diag = hypre_ParCSRMatrixDiag(matrix), *offd = hypre_ParCSRMatrixOffd(matrix);
  const HYPRE_BigInt* const map = hypre_ParCSRMatrixColMapOffd(matrix);
  return {hypre_CSRMatrixNumRows(diag),
          hypre_CSRMatrixNumCols(offd),
          arrays_of(diag),
          arrays_of(offd),
          map != nullptr ? integers(map, CAIRN_MEMORY_HOST)
                         : integers(hypre_ParCSRMatrixDeviceColMapOffd(matrix), CAIRN_MEMORY_DEVICE),
          hypre_CSRMatrixNumCols(diag)};
}

Rows read_rows(hypre_ParCSRMatrix* matrix, MPI_Comm ranks) {
  const Rows rows = read_rows_of_any_shape(matrix, ranks);
  if (rows.own_columns != rows.size)
    refuse("the matrix must be square, and each rank must own the same columns as rows");
  return rows;
}

Values entries(hypre_ParVector* vector, const char* name, int64_t size) {
  const hypre_Vector* local = hypre_ParVectorLocalVector(require(vector, name));
  const auto refuse_vector = [&](const std::string& reason) { refuse(std::string("the vector ") + name + reason); };
  if (hypre_VectorNumVectors(local) != 1) refuse_vector(" has several components");
  if (hypre_VectorSize(local) != size) {
    refuse_vector(" has " + std::to_string(hypre_VectorSize(local)) + " entries on a rank that owns " +
                  std::to_string(size) + " rows");
  }
  if (size > 0 && hypre_VectorData(local) == nullptr) refuse_vector(" is not initialised");
  return {hypre_VectorData(local), memory_of(hypre_VectorMemoryLocation(local))};
}

void mark_written([[maybe_unused]] hypre_ParVector* vector) {
#ifdef hypre_ParVectorAllZeros
  hypre_ParVectorAllZeros(vector) = 0;
#endif
}

void fill_with_nan(hypre_ParVector* vector) noexcept {
  if (vector == nullptr || hypre_VectorData(hypre_ParVectorLocalVector(vector)) == nullptr) return;
  hypre_ParVectorSetConstantValues(vector, std::numeric_limits<double>::quiet_NaN());
  mark_written(vector);
}

void apply(Preconditioner& m, hypre_ParVector* b, hypre_ParVector* x, bool transposed) {
  m.require_ready();
  Values r, z;
  together(m.ranks(), [&] {
    r = entries(b, "b", m.local_rows());
    z = entries(x, "x", m.local_rows());
  });
  m.apply(r, z, transposed);
  check(cairn_context_synchronize(m.context()));
  mark_written(x);
}

}  // namespace cairn::plugin
