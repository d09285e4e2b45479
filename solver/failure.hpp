#pragma once

#include <vector>

#include "amg/defaults/properties.hpp"
#include "krylov/krylov.hpp"
#include "options/options.hpp"

namespace cairn {

// Unless all have converged, throws an error that says what was seen, and which option to try beside those `used`.
void require_convergence(const std::vector<KrylovResult>& results, const Options& used, int fallbacks,
                         const MatrixProperties* matrix);

}  // namespace cairn
