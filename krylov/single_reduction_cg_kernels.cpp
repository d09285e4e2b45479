#include "krylov/single_reduction_cg_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FormCgProducts<float>, TakeCgStep<float>, FormCgProducts<double>, TakeCgStep<double>>
    single_reduction_cg_kernels;
}
