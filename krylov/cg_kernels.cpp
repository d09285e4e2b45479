#include "device/instantiate.hpp"
#include "krylov/cg_kernels.hpp"

namespace cairn {
const Instantiate<AdvanceDirection, ReduceResidual, TakeLastStep> cg_kernels;
}
