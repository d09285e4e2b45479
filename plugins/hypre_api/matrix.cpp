#include "plugins/hypre_api/matrix.hpp"

#include <algorithm>

using namespace cairn;
using namespace cairn::hypre_api;

Matrix::hypre_ParCSRMatrix_struct(MPI_Comm communicator, IndexRange own_rows, IndexRange own_columns)
    : communicator_(communicator),
      rows_(group_of(communicator), own_rows, "row"),
      columns_(group_of(communicator), own_columns, "column"),
      builder_(make_shared_handle(cairn_matrix_builder_create, cairn_matrix_builder_destroy, group().context(),
                                  own_rows.size(), own_columns.size(), static_cast<HYPRE_BigInt>(rows_.all().first),
                                  static_cast<HYPRE_BigInt>(columns_.all().first))) {}

void Matrix::put(cairn_update update, const cairn_runs& runs, const double* values, cairn_memory memory) {
  HYPRE_Int skipped = 0;
  check(cairn_matrix_builder_put(builder(), update, &runs, values, memory, &skipped));
  changed_ = true;
  filled_from_device_ = memory == CAIRN_MEMORY_DEVICE;
  window_.forget();
  if (skipped > 0) warn_of_skipped_rows();
}

void Matrix::fill(double value) {
  changed_ = true;
  window_.forget();
  check(cairn_matrix_builder_fill(builder(), value));
}

Row Matrix::room_for_caller(const MemorySpace& space, HYPRE_Int length) {
  const std::size_t bytes = length * (sizeof(double) + sizeof(HYPRE_BigInt)) + sizeof(HYPRE_BigInt) + sizeof(HYPRE_Int);
  if (lent_.space != &space || lent_.bytes < bytes) {
    void* const array = space.allocate(2 * bytes);
    if (array == nullptr) throw Error(Status::out_of_memory, "there is no room for a row of ", length, " entries");
    lent_ = {&space, 2 * bytes, {array, space.release}};
  }
  auto* const values = static_cast<double*>(lent_.array.get());
  return {length, static_cast<HYPRE_BigInt*>(static_cast<void*>(values + length)), values};
}

Row Matrix::row_for_caller(Index row) {
  if (location == HYPRE_MEMORY_HOST || (location == HYPRE_MEMORY_UNDEFINED && !filled_from_device_)) {
    const Row found = row_on_host(row), copy = room_for_caller(host_memory(), found.length);
    std::copy_n(found.columns, found.length, copy.columns);
    std::copy_n(found.values, found.length, copy.values);
    return copy;
  }
  const auto number = static_cast<HYPRE_BigInt>(rows_.own().first + row);
  HYPRE_Int length = 0;
  check(cairn_matrix_builder_get_rows(builder(), 1, &number, &length, 0, nullptr, nullptr, 0, CAIRN_MEMORY_HOST));
  const Row copy = room_for_caller(group().memory(), length);
  HYPRE_BigInt* const spare = copy.columns + length;
  group().memory().copy(spare, &number, sizeof number);
  check(cairn_matrix_builder_get_rows(builder(), 1, spare, spare + 1, length, copy.columns, copy.values, 0,
                                      CAIRN_MEMORY_DEVICE));
  return copy;
}

const std::shared_ptr<cairn_matrix>& Matrix::assembled() {
  if (!group().ranks().any(changed_)) return handle_;
  window_.forget();
  cairn_matrix* matrix = handle_.get();
  check(cairn_matrix_builder_assemble(builder(), &matrix));
  if (matrix != handle_.get()) handle_ = Owned<cairn_matrix>(matrix);
  transpose_.reset();
  changed_ = false;
  return handle_;
}

const cairn_matrix* Matrix::transpose() {
  const cairn_matrix* matrix = assembled().get();
  if (!transpose_) transpose_ = make_owned<cairn_matrix>(cairn_matrix_transpose, matrix);
  return transpose_.get();
}
