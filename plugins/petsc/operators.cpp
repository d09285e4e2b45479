#include "plugins/petsc/operators.hpp"

#include <petscdevice.h>

#include <deque>
#include <type_traits>

namespace cairn::plugin {
namespace {

static_assert(std::is_same_v<PetscScalar, double>, "this PETSc's scalars are not double; set CAIRN_PETSC=OFF");

// Kokkos's types use the memory of whichever of the two PETSc was built for.
#if defined(PETSC_HAVE_CUDA)
constexpr const char* gpu_vendor = "cuda";
#elif defined(PETSC_HAVE_HIP)
constexpr const char* gpu_vendor = "hip";
#else
constexpr const char* gpu_vendor = nullptr;
#endif

cairn_memory memory_of(PetscMemType type) { return PetscMemTypeDevice(type) ? CAIRN_MEMORY_DEVICE : CAIRN_MEMORY_HOST; }

bool is_of_family(Mat matrix, const char* family) {
  PetscBool is = PETSC_FALSE;
  call(PetscObjectBaseTypeCompare(object(matrix), family, &is));
  return is;
}

// Before release 3.20, PETSc works on the default stream unless it is told otherwise.
void* current_stream() {
#if PETSC_VERSION_GE(3, 20, 0)
  PetscDeviceContext context = nullptr;
  PetscDeviceType type = PETSC_DEVICE_HOST;
  void* handle = nullptr;
  call(PetscDeviceContextGetCurrentContext(&context));
  call(PetscDeviceContextGetDeviceType(context, &type));
  if (type != PETSC_DEVICE_CUDA && type != PETSC_DEVICE_HIP) return nullptr;
  call(PetscDeviceContextGetStreamHandle(context, &handle));
  return *static_cast<void**>(handle);
#else
  return nullptr;
#endif
}

}  // namespace

void call(PetscErrorCode code) {
  if (code == 0) return;
  const char* text = nullptr;
  static_cast<void>(PetscErrorMessage(code, &text, nullptr));
  throw Failure(CAIRN_INTERNAL_ERROR, std::string("a call to PETSc failed: ") + (text != nullptr ? text : "see above"));
}

AijMatrix::AijMatrix(Mat matrix, bool is_square) : aij_(matrix) {
  PetscBool is_shell = PETSC_FALSE;
  PetscInt local_rows = 0, local_columns = 0;
  call(MatIsShell(matrix, &is_shell));
  call(MatGetLocalSize(matrix, &local_rows, &local_columns));
  // PETSc would convert a shell by one product for each column.
  if (is_shell) refuse("a shell matrix has no entries; give KSPSetOperators an assembled one to precondition with");
  together(PetscObjectComm(object(matrix)), [&] {
    if (is_square && local_rows != local_columns)
      refuse("the matrix must be square, and each rank own the same columns as rows");
  });
  if (!is_of_family(matrix, MATSEQAIJ) && !is_of_family(matrix, MATMPIAIJ)) {
    call(MatConvert(matrix, MATAIJ, MAT_INITIAL_MATRIX, &converted_));
    aij_ = converted_;
  }
  parts_[0].matrix = aij_;
  if (is_of_family(aij_, MATMPIAIJ)) call(MatMPIAIJGetSeqAIJ(aij_, &parts_[0].matrix, &parts_[1].matrix, &column_map_));
  for (Part& part : parts_) {
    PetscBool done = PETSC_FALSE;
    if (part.matrix == nullptr) continue;
    call(MatGetRowIJ(part.matrix, 0, PETSC_FALSE, PETSC_FALSE, &part.rows, &part.offsets, &part.columns, &done));
  }
}

AijMatrix::~AijMatrix() {
  for (Part& part : parts_) {
    PetscBool done = PETSC_FALSE;
    if (part.host_values != nullptr) static_cast<void>(MatSeqAIJRestoreArrayRead(part.matrix, &part.host_values));
    if (part.offsets == nullptr) continue;
    static_cast<void>(
        MatRestoreRowIJ(part.matrix, 0, PETSC_FALSE, PETSC_FALSE, &part.rows, &part.offsets, &part.columns, &done));
  }
  static_cast<void>(MatDestroy(&converted_));
}

bool AijMatrix::is_on_device() const {
  PetscMemType type = PETSC_MEMTYPE_HOST;
  if (gpu_vendor != nullptr) call(MatSeqAIJGetCSRAndMemType(parts_[0].matrix, nullptr, nullptr, nullptr, &type));
  return PetscMemTypeDevice(type);
}

AijMatrix::Signature AijMatrix::signature() const {
  PetscObjectState pattern = 0;
  call(MatGetNonzeroState(aij_, &pattern));
  return {id_of(aij_), pattern, parts_[0].entries(), parts_[1].entries()};
}

// PETSc keeps the pattern on the host too. The device's offsets may leave out empty rows, and its indices are never
// of 64 bits, so those come from there.
cairn_csr AijMatrix::arrays_of(Part& part, bool from_device) {
  cairn_csr arrays{integers(part.offsets, CAIRN_MEMORY_HOST), integers(part.columns, CAIRN_MEMORY_HOST), {}};
  if (part.entries() == 0) return arrays;
  if (!from_device) {
    if (part.host_values == nullptr) call(MatSeqAIJGetArrayRead(part.matrix, &part.host_values));
    arrays.values = {part.host_values, CAIRN_DOUBLE, CAIRN_MEMORY_HOST};
    return arrays;
  }
  const PetscInt* columns = nullptr;
  PetscScalar* values = nullptr;
  PetscMemType type = PETSC_MEMTYPE_HOST;
  call(MatSeqAIJGetCSRAndMemType(part.matrix, nullptr, sizeof(PetscInt) == 4 ? &columns : nullptr, &values, &type));
  if (columns != nullptr) arrays.columns = integers(columns, memory_of(type));
  arrays.values = {values, CAIRN_DOUBLE, memory_of(type)};
  return arrays;
}

Rows AijMatrix::rows(bool from_device) {
  PetscInt ghosts = 0, own_columns = 0;
  call(MatGetLocalSize(aij_, nullptr, &own_columns));
  if (parts_[1].entries() > 0) call(MatGetLocalSize(parts_[1].matrix, nullptr, &ghosts));
  from_device = from_device && is_on_device();
  return {parts_[0].rows,
          ghosts,
          arrays_of(parts_[0], from_device),
          arrays_of(parts_[1], from_device),
          integers(column_map_, CAIRN_MEMORY_HOST),
          own_columns};
}

Context open_petsc_context(const std::string& backend, MPI_Comm ranks, bool on_device) {
  if (!on_device) return open_context(backend, ranks);
  return open_context_beside(backend, ranks, gpu_vendor != nullptr ? gpu_vendor : "", current_stream());
}

VecArray::VecArray(Vec vector, Use use, bool from_device) : vector_(vector), use_(use), from_device_(from_device) {
  PetscMemType type = PETSC_MEMTYPE_HOST;
  if (use == Use::read) {
    const PetscScalar* array = nullptr;
    call(from_device ? VecGetArrayReadAndMemType(vector, &array, &type) : VecGetArrayRead(vector, &array));
    array_ = const_cast<PetscScalar*>(array);
  } else if (use == Use::write) {
    call(from_device ? VecGetArrayWriteAndMemType(vector, &array_, &type) : VecGetArrayWrite(vector, &array_));
  } else {
    call(from_device ? VecGetArrayAndMemType(vector, &array_, &type) : VecGetArray(vector, &array_));
  }
  memory_ = memory_of(type);
}

VecArray::~VecArray() {
  if (use_ == Use::read) {
    const PetscScalar* array = array_;
    static_cast<void>((from_device_ ? VecRestoreArrayReadAndMemType : VecRestoreArrayRead)(vector_, &array));
  } else if (use_ == Use::write) {
    static_cast<void>((from_device_ ? VecRestoreArrayWriteAndMemType : VecRestoreArrayWrite)(vector_, &array_));
  } else {
    static_cast<void>((from_device_ ? VecRestoreArrayAndMemType : VecRestoreArray)(vector_, &array_));
  }
}

void with_vectors(MatNullSpace space, PetscInt local_rows, bool from_device,
                  const std::function<void(const std::vector<Values>&)>& use) {
  PetscBool has_constant = PETSC_FALSE;
  PetscInt count = 0;
  const Vec* vectors = nullptr;
  if (space != nullptr) call(MatNullSpaceGetVecs(space, &has_constant, &count, &vectors));
  std::vector<double> ones(has_constant ? local_rows : 0, 1.0);
  std::deque<VecArray> arrays;
  std::vector<Values> all;
  if (has_constant) all.push_back({ones.data()});
  for (PetscInt k = 0; k < count; ++k) {
    all.push_back(arrays.emplace_back(vectors[k], VecArray::Use::read, from_device).values());
  }
  use(all);
}

}  // namespace cairn::plugin
