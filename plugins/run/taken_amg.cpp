#include "plugins/run/taken_amg.hpp"

#include <cmath>
#include <utility>

#include "plugins/run/knowledge.hpp"

namespace cairn::takeover {

using namespace plugin;

TakenAmg::TakenAmg(hypre_ParAMGData* amg, hypre_ParCSRMatrix* a, Context context, const Settings& settings)
    : Taken(a, std::move(context), settings), amg_(amg) {
  if (settings.follows_hypre) follow_settings(amg, cairn);
  pass_on_system(amg, a, cairn);
  set_up_first(a);
}

// MGR and its statistics look at the finest matrix.
void TakenAmg::show_matrix(hypre_ParCSRMatrix* a) {
  if (hypre_ParAMGDataAArray(amg_) == nullptr) {
    hypre_ParAMGDataAArray(amg_) = hypre_CTAlloc(hypre_ParCSRMatrix*, 1, HYPRE_MEMORY_HOST);
    hypre_ParAMGDataNumLevels(amg_) = 1;
    shown_ = true;
  }
  hypre_ParAMGDataAArray(amg_)[0] = a;
}

void TakenAmg::leave_hypre() noexcept {
  if (!std::exchange(shown_, false)) return;
  hypre_TFree(hypre_ParAMGDataAArray(amg_), HYPRE_MEMORY_HOST);
  hypre_ParAMGDataAArray(amg_) = nullptr;
  hypre_ParAMGDataNumLevels(amg_) = 0;
}

// hypre owns it.
hypre_ParVector* TakenAmg::kept_residual(hypre_ParVector* like) {
  if (hypre_ParAMGDataLogging(amg_) <= 1) return nullptr;
  hypre_ParVector*& kept = hypre_ParAMGDataResidual(amg_);
  if (kept != nullptr && !on_all(cairn.ranks(), hypre_ParVectorActualLocalSize(kept) == cairn.local_rows())) {
    hypre_ParVectorDestroy(std::exchange(kept, nullptr));
  }
  if (kept == nullptr) kept = vector_like(like).release();
  return kept;
}

void TakenAmg::solve(const System& system, bool transposed) {
  const double tolerance = hypre_ParAMGDataTol(amg_);
  // One cycle is a preconditioner, whatever the tolerance, and must stay linear.
  if (tolerance <= 0 || hypre_ParAMGDataMaxIter(amg_) <= 1 || transposed) return run_cycles(system, transposed);
  Goal goal{tolerance, 0, hypre_ParAMGDataMaxIter(amg_)};
  goal.relative_to_start = hypre_ParAMGDataConvergeType(amg_) != 0;
  goal.prints = hypre_ParAMGDataPrintLevel(amg_) > 1;
  goal.residual = kept_residual(system.b);
  const Reached reached = solve_whole(system, goal);
  if (has_failed(reached, goal)) throw Failure(CAIRN_NOT_CONVERGED, reached.shortfall);
  hypre_ParAMGDataNumIterations(amg_) = reached.iterations;
  hypre_ParAMGDataRelativeResidualNorm(amg_) = reached.residual;
  if (!reached.converged) hypre_error(HYPRE_ERROR_CONV);
}

void TakenAmg::run_cycles(const System& system, bool transposed) {
  const double tolerance = hypre_ParAMGDataTol(amg_);
  const auto norm_of = [](hypre_ParVector* vector) { return std::sqrt(hypre_ParVectorInnerProd(vector, vector)); };
  hypre_ParVector* const kept = kept_residual(system.b);
  const bool measures = tolerance > 0 || kept != nullptr;
  OwnedVector spare, correction;
  const auto residual = [&] {
    if (kept == nullptr && !spare) spare = vector_like(system.b);
    hypre_ParVector* const r = kept != nullptr ? kept : spare.get();
    form_residual(system, transposed, r);
    return r;
  };

  const bool from_zero = is_zero(system.x, cairn.ranks());
  hypre_ParVector* r = from_zero ? system.b : residual();
  double unit = 1, relative = 1;
  if (measures) {
    unit = norm_of(hypre_ParAMGDataConvergeType(amg_) == 0 ? system.b : r);
    if (unit == 0) unit = 1;
    relative = norm_of(r) / unit;
  }
  HYPRE_Int cycles = 0;
  while (cycles < hypre_ParAMGDataMaxIter(amg_) && (relative >= tolerance || cycles < hypre_ParAMGDataMinIter(amg_))) {
    if (cycles == 0 && from_zero) {
      cycle(r, system.x, transposed);
    } else {
      if (!correction) correction = vector_like(system.x);
      cycle(r, correction.get(), transposed);
      hypre_ParVectorAxpy(1, correction.get(), system.x);
    }
    if (++cycles < hypre_ParAMGDataMaxIter(amg_) || measures) r = residual();
    if (measures) relative = norm_of(r) / unit;
  }
  hypre_ParAMGDataNumIterations(amg_) = cycles;
  if (measures) hypre_ParAMGDataRelativeResidualNorm(amg_) = relative;
  if (tolerance > 0 && !(relative < tolerance)) hypre_error(HYPRE_ERROR_CONV);
}

}  // namespace cairn::takeover
