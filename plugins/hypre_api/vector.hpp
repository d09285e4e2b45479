// A ParCSR vector: a cairn_vector, and a copy on the host for calls that need single entries.
#pragma once

#include <optional>
#include <vector>

#include "HYPRE_parcsr_mv.h"
#include "plugins/hypre_api/caller_memory.hpp"
#include "plugins/hypre_api/layout.hpp"
#include "plugins/hypre_api/state.hpp"

struct hypre_ParVector_struct {
  using Layout = cairn::hypre_api::Layout;

  // Filled with zeros.
  explicit hypre_ParVector_struct(Layout rows);
  // Over an array in the back end's memory.
  hypre_ParVector_struct(Layout rows, double* array);

  const Layout& rows() const { return rows_; }
  cairn::hypre_api::CallerMemory caller_memory() const { return {rows_.team(), location}; }

  // For the host to read, and to change.
  const std::vector<double>& values();
  std::vector<double>& edit();
  // For Cairn to read, and to change.
  cairn_vector* input();
  cairn_vector* output();

  void clear();
  bool known_to_be_zero() const { return zero_; }
  void assign(hypre_ParVector_struct& other);

  // The arguments of HYPRE_IJVectorGetValues, in a numbering that starts at `origin`.
  void get(HYPRE_Int count, const HYPRE_BigInt* indices, double* found, cairn::GlobalIndex origin);
  void put(cairn::GlobalIndex row, double value, cairn::hypre_api::Update update);
  // Collective.
  void assemble();

  HYPRE_MemoryLocation location = cairn::hypre_api::default_location();  // of the caller's arrays

 private:
  Layout rows_;
  cairn::Owned<cairn_vector> handle_;
  std::optional<std::vector<double>> copy_;
  bool copy_is_newer_ = false, zero_ = false;
  std::vector<cairn::FileEntry> outbox_;
};

namespace cairn::hypre_api {

using Vector = hypre_ParVector_struct;

void require_alike(const Layout& expected, const Vector& vector);
// Collective.
double inner_product(Vector& x, Vector& y);

}  // namespace cairn::hypre_api
