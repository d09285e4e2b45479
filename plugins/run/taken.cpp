#include "plugins/run/taken.hpp"

#include <cmath>
#include <utility>

namespace cairn::takeover {

using namespace plugin;

OwnedVector vector_like(hypre_ParVector* vector) {
  return OwnedVector(static_cast<hypre_ParVector*>(hypre_ParKrylovCreateVector(vector)));
}

bool is_zero(hypre_ParVector* vector, MPI_Comm ranks) {
#ifdef hypre_ParVectorAllZeros
  if (on_all(ranks, hypre_ParVectorAllZeros(vector) != 0)) return true;
#endif
  static_cast<void>(ranks);
  return hypre_ParVectorInnerProd(vector, vector) == 0;
}

void form_residual(const System& system, bool transposed, hypre_ParVector* r) {
  hypre_ParVectorCopy(system.b, r);
  (transposed ? hypre_ParCSRMatrixMatvecT : hypre_ParCSRMatrixMatvec)(-1, system.a, system.x, 1, r);
}

Taken::Taken(hypre_ParCSRMatrix* a, Context context, const Settings& settings)
    : cairn(std::move(context), hypre_ParCSRMatrixComm(a)), settings_(settings) {
  cairn.set_option("refresh", "setup");  // as hypre does
}

void Taken::set_up_first(hypre_ParCSRMatrix* a) {
  for (const auto& [name, value] : settings_.options) cairn.set_option(name.c_str(), value.c_str());
  set_up(a);
}

bool Taken::refresh(hypre_ParCSRMatrix* a) {
  if (cairn.option("refresh") == "setup" || hypre_ParCSRMatrixComm(a) != cairn.ranks()) return false;
  if (!on_all(cairn.ranks(), hypre_ParCSRMatrixNumRows(a) == cairn.local_rows())) return false;
  set_up(a);
  return true;
}

void Taken::set_up(hypre_ParCSRMatrix* a) {
  cairn.setup([&] { return read_rows(a, cairn.ranks()); });
  other_operator_ = false;
  show_matrix(a);
}

Reached Taken::solve_whole(const System& system, const Goal& goal) {
  return takeover::solve_whole(cairn, settings_, system, goal, other_operator_);
}

// hypre's own methods find a NaN in their vectors, and say so.
void Taken::cycle(hypre_ParVector* r, hypre_ParVector* z, bool transposed) {
  try {
    apply(cairn, r, z, transposed);
  } catch (const Failure&) {
    if (std::isfinite(hypre_ParVectorInnerProd(r, r))) throw;
    fill_with_nan(z);
  }
}

}  // namespace cairn::takeover
