// What the solver changes when a solve is slow or fails. docs/solve.md lists the steps.
#include <algorithm>
#include <cmath>

#include "solver/solver.hpp"

namespace cairn {
namespace {

// A setup costs about so many iterations, so an earlier look at the rate could save little. Other methods than
// CG may rest for a few iterations while they resolve some outliers.
int first_review(KrylovMethod method) { return is_cg(method) ? 12 : 16; }
// The direct solve is for a method that would not end, and a rate must last longer to show that.
constexpr int first_review_for_direct_solve = 32;

// In three dimensions such factors take up to a gigabyte of the host's memory, and some seconds. Those of the normal
// equations are the fuller.
bool suits_direct_solve(const Findings& matrix, const LevelReport& finest) {
  const bool normal_equations = !matrix.symmetric;
  return finest.rows <= (normal_equations ? 30000 : 100000) && finest.nonzeros <= 5000000 &&
         !(normal_equations && matrix.has_hubs && finest.rows > 5000);
}

std::vector<Remedy>::const_iterator first_for_slowness(const std::vector<Remedy>& remedies) {
  return std::find_if(remedies.begin(), remedies.end(),
                      [](const Remedy& remedy) { return std::isfinite(remedy.worth_iterations); });
}

}  // namespace

std::vector<Remedy> Solver::remedies_left() const {
  if (!may_fall_back() || !findings()) return {};
  return preconditioner_->remedies(with_settings(options_, lessons_.settings), effective_options());
}

// It would not know of a caller's operator, and CG would not bear its errors.
bool Solver::may_solve_directly() const {
  return may_fall_back() && findings() && !lessons_.direct_solve_failed && !operator_ && !term_ &&
         options_.krylov == KrylovMethod::automatic && suits_direct_solve(*findings(), report_.levels.front());
}

void Solver::set_patience(KrylovSettings& settings) const {
  if (!may_fall_back()) return;
  const std::vector<Remedy> left = remedies_left();
  settings.gives_up_early = refresh_policy_.stale() || !left.empty();
  settings.patience = patience(left, settings.max_iterations);
}

Patience Solver::patience(const std::vector<Remedy>& left, int iterations_left) const {
  if (refresh_policy_.stale() && options_.refresh == Refresh::automatic) return refresh_policy_.patience();
  const auto remedy = first_for_slowness(left);
  if (remedy != left.end()) return {first_review(method()), remedy->worth_iterations};
  if (!may_solve_directly()) return {};
  // CG often speeds up after a long plateau, while GMRES forgets at each restart. A caller who allows few iterations
  // wants a rough answer, and soon.
  const int review = std::max(first_review_for_direct_solve, is_cg(method()) ? iterations_left / 2 : 0);
  return {review, static_cast<double>(std::max(iterations_left, 250))};
}

// Returns false if nothing is left to try.
bool Solver::fall_back(KrylovResult::Ending ending, bool at_rounding) {
  const bool slow = ending == KrylovResult::Ending::slow;
  if (may_fall_back() && refresh_policy_.stale()) {
    build();
  } else if (slow ? !answer_slowness() : !answer_failure(ending == KrylovResult::Ending::broke_down, at_rounding)) {
    return false;
  }
  ++report_.fallbacks;
  return true;
}

// The solve goes on in any case.
bool Solver::answer_slowness() {
  const std::vector<Remedy> left = remedies_left();
  const auto remedy = first_for_slowness(left);
  if (remedy != left.end()) return take(*remedy);
  if (!find_floating_parts()) solve_directly();
  return true;
}

bool Solver::answer_failure(bool broke_down, bool at_rounding) {
  if (find_floating_parts()) return true;
  const std::vector<Remedy> left = remedies_left();
  const bool may_leave_cg =
      options_.krylov == KrylovMethod::automatic && (is_cg(method()) || method() == KrylovMethod::minres);
  // Once rounding is ruled out, a breakdown of CG shows an indefinite matrix, which no other preconditioner cures.
  if (may_leave_cg && (left.empty() || (broke_down && effective_options().precision == Precision::full))) {
    automatic_.krylov = KrylovMethod::gmres;
    return lessons_.leaves_cg = true;
  }
  if (!left.empty()) return take(left.front());
  return !at_rounding && may_solve_directly() && solve_directly();
}

// The survey does not see a closed region beside one that has an outlet.
bool Solver::find_floating_parts() {
  if (floating_parts() != nullptr) return false;
  lessons_.has_floating_parts = true;
  return lessons_.has_floating_parts = floating_parts() != nullptr;
}

bool Solver::take(const Remedy& remedy) {
  lessons_.settings.insert(lessons_.settings.end(), remedy.settings.begin(), remedy.settings.end());
  // A preconditioner that fails halfway is dropped.
  std::unique_ptr<Preconditioner> kept = std::move(preconditioner_);
  if (remedy.changes_only_sweeps && kept->change_sweeps(*matrix_, with_settings({}, remedy.settings))) {
    take_back(std::move(kept), Refresh::setup);
    return true;
  }
  kept.reset();
  build();
  return true;
}

// The hierarchy stays if there are no factors to be had, as in a build without LDLT.
bool Solver::solve_directly() {
  Options direct = options_;
  direct.preconditioner = PreconditionerKind::direct;
  try {
    adopt(make(direct), direct);
  } catch (const Error& error) {
    if (error.status() != Status::invalid_input) throw;
    lessons_.direct_solve_failed = true;
    return false;
  }
  return lessons_.solves_directly = true;
}

}  // namespace cairn
