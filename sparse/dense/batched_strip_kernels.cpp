#include "sparse/dense/batched_strip_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureStrip, FillStrip, SolveByStrips> batched_strip_kernels;
}
