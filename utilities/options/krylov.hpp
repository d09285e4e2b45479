// The options of the Krylov method.
#pragma once

namespace cairn {

enum class KrylovMethod { automatic, cg, gmres, flexible_cg, flexible_gmres, bicgstab, none };

struct KrylovOptions {
  KrylovMethod krylov = KrylovMethod::automatic;
  double tolerance = 1e-8;
  int max_iterations = 500;
  int restart = 30;
};

}  // namespace cairn
