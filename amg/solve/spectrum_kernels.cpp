#include "amg/solve/spectrum_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/host/slice_product.hpp"

namespace cairn {
const Instantiate<StartLanczos<float>, LanczosProduct<float>, LanczosStep<float>, StartLanczos<double>,
                  LanczosProduct<double>, LanczosStep<double>>
    spectrum_kernels;
}
