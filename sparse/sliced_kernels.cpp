#include "sparse/sliced_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/host/slice_packing.hpp"

namespace cairn {
const Instantiate<MeasureSlices<Couplings>, MeasureSlices<Weights>, FillSlices<float, Couplings>,
                  FillSlices<float, Weights>, FillSlices<double, Couplings>, FillSlices<double, Weights>, SnapWeights>
    sliced_kernels;
}
