#pragma once

#include "parcsr/par_csr.hpp"

namespace cairn {

// Collective. Each entry a + ib of real + i imaginary becomes the block [a, -b; b, a].
ParCsr real_form(Context& context, const ParCsr& real, const ParCsr& imaginary);

}  // namespace cairn
