// A ParCSR vector. On a GPU it keeps a copy on the host while the program sets or gets a few entries at a time there.
#pragma once

#include <memory>
#include <vector>

#include "HYPRE_parcsr_mv.h"
#include "plugins/hypre_api/layout.hpp"
#include "plugins/hypre_api/state.hpp"

struct hypre_ParVector_struct {
  using Layout = cairn::hypre_api::Layout;

  // Filled with zeros.
  explicit hypre_ParVector_struct(Layout rows);
  // Over an array in the back end's memory.
  hypre_ParVector_struct(Layout rows, double* array);
  // Collective. One that takes put() and assemble().
  static hypre_ParVector_struct for_ij(Layout rows);

  const Layout& rows() const { return rows_; }

  // For the host to read, and to change.
  const double* values();
  double* edit();
  // For Cairn to read, and to change.
  cairn_vector* input();
  cairn_vector* output();

  void fill(double value);
  bool known_to_be_zero() const { return zero_; }
  // Becomes alpha x + beta times itself.
  void combine(double alpha, hypre_ParVector_struct& x, double beta);

  // The arguments of HYPRE_IJVectorGetValues, in a numbering that starts at `origin`.
  void get(HYPRE_Int count, const HYPRE_BigInt* indices, double* found, cairn::GlobalIndex origin);
  void put(cairn_update update, HYPRE_Int count, const HYPRE_BigInt* indices, const double* given, cairn_memory memory);
  // Collective.
  void assemble();

  HYPRE_MemoryLocation location = cairn::hypre_api::default_location();  // of the caller's arrays

 private:
  bool serves_on_host(HYPRE_Int count, cairn_memory memory) const;
  // Returns how many it skipped.
  HYPRE_Int put_on_host(cairn_update update, HYPRE_Int count, const HYPRE_BigInt* indices, const double* given);

  Layout rows_;
  cairn::Owned<cairn_vector> handle_;
  std::shared_ptr<cairn_vector_builder> builder_;
  double* on_host_ = nullptr;  // the copy, or without a GPU the vector's own array
  std::vector<double> copy_;
  bool copy_is_newer_ = false, zero_ = false;
  bool may_send_ = false;  // additions for other ranks may be waiting
};

namespace cairn::hypre_api {

using Vector = hypre_ParVector_struct;

void require_alike(const Layout& expected, const Vector& vector);
// Collective.
double inner_product(Vector& x, Vector& y);

}  // namespace cairn::hypre_api
