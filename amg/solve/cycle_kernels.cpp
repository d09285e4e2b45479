#include "amg/solve/cycle_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {

template <class Real>
using CycleKernels = Instantiate<PrepareRows<Real>, EnterCycle<Real>, Residual<Real>, Restrict<Real>, Prolong<Real>,
                                 Sweep<Real>, LastSweep<Real, double>, LeaveCycle<Real, double>>;

const CycleKernels<float> float_cycle_kernels;
const CycleKernels<double> double_cycle_kernels;
const Instantiate<LastSweep<float, float>, LeaveCycle<float, float>, MultiplyRefined> kernels_for_floats_alone;

}  // namespace cairn
