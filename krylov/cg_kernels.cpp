#include "krylov/cg_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<AdvanceDirection, ReduceResidual, TakeLastStep> cg_kernels;
}
