#include "amg/solve/smoothers/spectrum_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {

template <class Real>
using SpectrumKernels = Instantiate<StartLanczos<Real>, LanczosNorm<Real>, LanczosProduct<Real>, LanczosStep<Real>>;

const SpectrumKernels<float> float_spectrum_kernels;
const SpectrumKernels<double> double_spectrum_kernels;
const Instantiate<NoteReaches, CompareReaches> reach_kernels;

}  // namespace cairn
