#include "device/instantiate.hpp"
#include "sparse/csr_kernels.hpp"

namespace cairn {
const Instantiate<MeasureRows, CopyRows, PickRows, SumMagnitudes> csr_kernels;
}
