#pragma once

#include "parcsr/par_csr.hpp"

namespace cairn {

enum class Difference { none, values, pattern };

// Collective. The greatest on any rank, between two matrices that are dealt alike.
Difference difference_between(Context& context, const ParCsr& one, const ParCsr& other);

}  // namespace cairn
