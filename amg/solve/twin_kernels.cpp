#include "amg/solve/twin_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureStoredRows<Couplings>, MeasureStoredRows<Weights>, UnpackStoredRows<Couplings>,
                  UnpackStoredRows<Weights>, CopyBlocks<float>, CopyBlocks<double>>
    twin_kernels;
}
