#include "sparse/csr_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureRows, CopyRows, CopyAsPlain, CopyIntoFours, NameColumns, PickRows, SumMagnitudes> csr_kernels;
}
