#include "amg/solve/spectrum_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/host/slice_product.hpp"

namespace cairn {

template <class Real>
using SpectrumKernels = Instantiate<StartLanczos<Real>, LanczosNorm<Real>, LanczosProduct<Real>, LanczosStep<Real>>;

const SpectrumKernels<float> float_spectrum_kernels;
const SpectrumKernels<double> double_spectrum_kernels;

}  // namespace cairn
