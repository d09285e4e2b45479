#include "sparse/csr_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureRows, CopyRows, UnpackRows, PickRows, SumMagnitudes> csr_kernels;
}
