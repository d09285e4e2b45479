#include "sparse/dense/batched_lu_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FactorDense> batched_lu_kernels;
}
