// For matrices of which only the pattern matters.
#pragma once

#include "amg/setup/pattern_kernels.hpp"
#include "device/launch.hpp"

namespace cairn {

inline void set_to_ones(Context& context, const Csr& matrix) {
  launch(context, static_cast<Index>(matrix.values.size()), SetToOnes{matrix.values});
}

}  // namespace cairn
