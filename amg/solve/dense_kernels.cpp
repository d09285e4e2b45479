#include "device/instantiate.hpp"
#include "amg/solve/dense_kernels.hpp"

namespace cairn {
const Instantiate<SpreadRows, InvertDense, ApplyDense<float>, ApplyDense<double>> dense_kernels;
}
