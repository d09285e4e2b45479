#pragma once

#include <vector>

#include "krylov/krylov.hpp"
#include "options/options.hpp"

namespace cairn {

// Unless all have converged, throws an error that says what was seen, with the preconditioner's `advice` if it fits.
void require_convergence(const std::vector<KrylovResult>& results, const Options& used, int fallbacks,
                         const std::string& advice);

}  // namespace cairn
