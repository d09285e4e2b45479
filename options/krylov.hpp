// The options of the Krylov method.
#pragma once

#include <optional>

namespace cairn {

enum class KrylovMethod {
  automatic,
  cg,
  gmres,
  flexible_cg,
  flexible_gmres,
  bicgstab,
  none,
  single_reduction_cg,
  minres
};

inline bool is_cg(KrylovMethod method) {
  return method == KrylovMethod::cg || method == KrylovMethod::single_reduction_cg ||
         method == KrylovMethod::flexible_cg;
}
inline bool needs_symmetric_preconditioner(KrylovMethod method) {
  return method == KrylovMethod::minres || (is_cg(method) && method != KrylovMethod::flexible_cg);
}

struct KrylovOptions {
  KrylovMethod krylov = KrylovMethod::automatic;
  double tolerance = 1e-8;
  int max_iterations = 500;
  std::optional<int> restart;
};

}  // namespace cairn
