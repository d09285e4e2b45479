#include "krylov/cg_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ReduceResidual, ReduceRoundedResidual, DotWithChange<float>, AdvanceDirection<float>,
                  TakeLastStep<float>, DotWithChange<double>, AdvanceDirection<double>, TakeLastStep<double>>
    cg_kernels;
}
