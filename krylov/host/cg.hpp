// The first row stores scalars, which keeps a compiler from dividing once for all rows. The host does so itself.
#pragma once

#include "krylov/cg_kernels.hpp"

#if !CAIRN_GPU_COMPILER
#include "device/host/form.hpp"

namespace cairn::host {

template <>
struct Form<ReduceResidual> {
  static Progress run(const ReduceResidual& kernel, Range rows, Lane /*lane*/) {
    Progress progress = kernel(rows.first);
    const double alpha = kernel.step();
    for (Index i = rows.first + 1; i < rows.last; ++i) {
      const double value = kernel.r[i] -= alpha * kernel.q[i];
      progress.residual_squared += value * value;
    }
    return progress;
  }
};

}  // namespace cairn::host
#endif
