#include "amg/solve/coarse/dense_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SpreadRows, InvertDense, ApplyDense<float>, ApplyDense<double>, ApplyDense<Batch<float>>,
                  ApplyDense<Batch<double>>>
    dense_kernels;
}
