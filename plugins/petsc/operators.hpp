// Reads PETSc's matrices and vectors where they lie.
#pragma once

#include <petscmat.h>

#include <array>
#include <tuple>

#include "plugins/common/preconditioner.hpp"

namespace cairn::plugin {

template <class Handle>
PetscObject object(Handle handle) {
  return reinterpret_cast<PetscObject>(handle);
}

// Throws if a call to PETSc failed.
void call(PetscErrorCode code);

template <class Handle>
PetscObjectId id_of(Handle handle) {
  PetscObjectId id = 0;
  if (handle != nullptr) call(PetscObjectGetId(object(handle), &id));
  return id;
}

// Runs work on behalf of a PC or a KSP, and raises its failure in PETSc's way.
template <class Handle, class Work>
PetscErrorCode guard(Handle handle, const Work& work) noexcept {
  const Outcome outcome = attempt(work);
  if (outcome.status == CAIRN_SUCCESS) return {};
  const PetscErrorCode code = outcome.status == CAIRN_INVALID_INPUT   ? PETSC_ERR_ARG_WRONG
                              : outcome.status == CAIRN_OUT_OF_MEMORY ? PETSC_ERR_MEM
                                                                      : PETSC_ERR_LIB;
  SETERRQ(PetscObjectComm(object(handle)), code, "Cairn: %s", outcome.message.data());
}

// A matrix as AIJ, which it is converted to unless it is of that family. The constructor is collective.
class AijMatrix {
 public:
  // While this stays the same on a rank, so do the rank's pattern and the order of its entries.
  using Signature = std::tuple<PetscObjectId, PetscObjectState, PetscInt, PetscInt>;

  explicit AijMatrix(Mat matrix, bool is_square = true);
  AijMatrix(const AijMatrix&) = delete;
  AijMatrix& operator=(const AijMatrix&) = delete;
  ~AijMatrix();

  bool is_on_device() const;
  Signature signature() const;
  // The device's arrays if there are such and `from_device`, else the host's. They last as long as this object.
  Rows rows(bool from_device);

 private:
  struct Part {
    Mat matrix = nullptr;
    PetscInt rows = 0;
    const PetscInt *offsets = nullptr, *columns = nullptr;
    const PetscScalar* host_values = nullptr;

    PetscInt entries() const { return offsets != nullptr ? offsets[rows] : 0; }
  };

  static cairn_csr arrays_of(Part& part, bool from_device);

  Mat aij_ = nullptr, converted_ = nullptr;
  std::array<Part, 2> parts_;  // diag and offd
  const PetscInt* column_map_ = nullptr;
};

// Collective. For a matrix on a GPU, the context takes PETSc's device and stream.
Context open_petsc_context(const std::string& backend, MPI_Comm ranks, bool on_device);

// A vector's entries, for as long as this object lasts: the device's if it has such and `from_device`.
class VecArray {
 public:
  enum class Use { read, write, update };

  VecArray(Vec vector, Use use, bool from_device);
  VecArray(const VecArray&) = delete;
  VecArray& operator=(const VecArray&) = delete;
  ~VecArray();

  Values values() const { return {array_, memory_}; }

 private:
  Vec vector_;
  Use use_;
  bool from_device_;
  PetscScalar* array_ = nullptr;
  cairn_memory memory_ = CAIRN_MEMORY_HOST;
};

// Calls use(vectors) with those of a null space, the constant one included; none for a null `space`.
void with_vectors(MatNullSpace space, PetscInt local_rows, bool from_device,
                  const std::function<void(const std::vector<Values>&)>& use);

}  // namespace cairn::plugin
