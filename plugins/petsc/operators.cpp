#include "plugins/petsc/operators.hpp"

#include <type_traits>

namespace cairn::plugin {
namespace {

static_assert(std::is_same_v<PetscScalar, double>, "this PETSc's scalars are not double; set CAIRN_PETSC=OFF");

Rows read_aij_rows(Mat matrix) {
  PetscInt first = 0, end = 0;
  MatInfo info;
  call(MatGetOwnershipRange(matrix, &first, &end));
  call(MatGetInfo(matrix, MAT_LOCAL, &info));
  Rows rows;
  rows.reserve(static_cast<int64_t>(info.nz_used));
  for (PetscInt row = first; row < end; ++row) {
    PetscInt count = 0;
    const PetscInt* columns = nullptr;
    const PetscScalar* values = nullptr;
    call(MatGetRow(matrix, row, &count, &columns, &values));
    for (PetscInt k = 0; k < count; ++k) rows.add(columns[k], values[k]);
    call(MatRestoreRow(matrix, row, &count, &columns, &values));
    rows.end_row();
  }
  return rows;
}

}  // namespace

void call(PetscErrorCode code) {
  if (code == 0) return;
  const char* text = nullptr;
  static_cast<void>(PetscErrorMessage(code, &text, nullptr));
  throw Failure(CAIRN_INTERNAL_ERROR, std::string("a call to PETSc failed: ") + (text != nullptr ? text : "see above"));
}

Rows read_rows(Mat matrix) {
  PetscBool is_aij = PETSC_FALSE, is_shell = PETSC_FALSE;
  PetscInt local_rows = 0, local_columns = 0;
  call(PetscObjectBaseTypeCompareAny(object(matrix), &is_aij, MATSEQAIJ, MATMPIAIJ, ""));
  call(MatIsShell(matrix, &is_shell));
  call(MatGetLocalSize(matrix, &local_rows, &local_columns));
  // PETSc would convert a shell by one product for each column.
  if (is_shell) refuse("a shell matrix has no entries; give KSPSetOperators an assembled one to precondition with");
  together(PetscObjectComm(object(matrix)), [&] {
    if (local_rows != local_columns) refuse("the matrix must be square, and each rank own the same columns as rows");
  });
  if (is_aij) return read_aij_rows(matrix);

  Mat converted = nullptr;
  call(MatConvert(matrix, MATAIJ, MAT_INITIAL_MATRIX, &converted));
  const std::unique_ptr<Mat, decltype(&MatDestroy)> owner(&converted, MatDestroy);
  return read_aij_rows(converted);
}

std::vector<std::vector<double>> read_vectors(MatNullSpace space, PetscInt local_rows) {
  if (space == nullptr) return {};
  PetscBool has_constant = PETSC_FALSE;
  PetscInt count = 0;
  const Vec* vectors = nullptr;
  call(MatNullSpaceGetVecs(space, &has_constant, &count, &vectors));
  std::vector<std::vector<double>> copies;
  if (has_constant) copies.emplace_back(local_rows, 1.0);
  for (PetscInt k = 0; k < count; ++k) {
    PetscInt size = 0;
    const PetscScalar* values = nullptr;
    call(VecGetLocalSize(vectors[k], &size));
    call(VecGetArrayRead(vectors[k], &values));
    copies.emplace_back(values, values + size);
    call(VecRestoreArrayRead(vectors[k], &values));
  }
  return copies;
}

}  // namespace cairn::plugin
