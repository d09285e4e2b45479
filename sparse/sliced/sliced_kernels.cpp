#include "sparse/sliced/sliced_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureSlices<Couplings>, MeasureSlices<Weights>, FillSlices<float, Couplings>,
                  FillSlices<float, Weights>, FillSlices<double, Couplings>, FillSlices<double, Weights>>
    sliced_kernels;
}
