// The kernels of a cycle, for the overlap with their halos.
#include "amg/solve/cycle_kernels.hpp"
#include "device/instantiate.hpp"
#include "parcsr/exchange/overlap_kernels.hpp"

namespace cairn {

template <class Real>
using BandedCycleKernels = Instantiate<OnBands<Residual<Real>>, OnBands<Restrict<Real>>, OnBands<Prolong<Real>>,
                                       OnBands<Sweep<Real>>, OnBands<LastSweep<Real, double>>>;

const BandedCycleKernels<float> banded_float_kernels;
const BandedCycleKernels<double> banded_double_kernels;
const Instantiate<OnBands<LastSweep<float, float>>, OnBands<MultiplyRefined>> banded_kernels_for_floats_alone;

}  // namespace cairn
