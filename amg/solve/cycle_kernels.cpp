#include "amg/solve/cycle_kernels.hpp"

#include "device/instantiate.hpp"
#include "sparse/host/slice_product.hpp"

namespace cairn {

template <class Real>
using CycleKernels = Instantiate<PrepareRows<Real>, EnterCycle<Real>, Residual<Real>, Restrict<Real>, Prolong<Real>,
                                 Sweep<Real>, LastSweep<Real>, LeaveCycle<Real>>;

const CycleKernels<float> float_cycle_kernels;
const CycleKernels<double> double_cycle_kernels;
const Instantiate<LeaveAsFloats> float_exit_kernels;

}  // namespace cairn
