#include "preconditioners/composite.hpp"

#include <algorithm>

namespace cairn {

std::vector<LevelReport> Composite::levels() const {
  const auto size = [](const std::vector<LevelReport>& levels) {
    return std::pair(levels.size() > 1, levels.empty() ? 0 : levels.front().nonzeros);
  };
  std::vector<LevelReport> largest;
  for (const InnerSolver& part : parts_) {
    std::vector<LevelReport> own = part.preconditioner().levels();
    if (size(own) > size(largest)) largest = std::move(own);
  }
  return largest;
}

std::string Composite::asymmetry() const {
  for (const InnerSolver& part : parts_) {
    if (std::string cause = part.asymmetry(); !cause.empty()) return cause;
  }
  return {};
}

bool Composite::has_symmetric_parts() const {
  return std::all_of(parts_.begin(), parts_.end(), std::mem_fn(&InnerSolver::symmetric));
}

void Composite::fill_in_parts(Options& options, bool symmetric) const {
  for (const InnerSolver& part : parts_) options.set_part(part.name(), part.options());
  if (options.krylov != KrylovMethod::automatic) return;
  choose_krylov(options, symmetric && has_symmetric_parts());
  const bool varies = std::any_of(parts_.begin(), parts_.end(), std::mem_fn(&InnerSolver::varies));
  if (varies && options.krylov == KrylovMethod::cg) options.krylov = KrylovMethod::flexible_cg;
}

bool Composite::recordable() const {
  return std::all_of(parts_.begin(), parts_.end(), std::mem_fn(&InnerSolver::recordable));
}

}  // namespace cairn
