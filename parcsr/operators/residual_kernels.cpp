#include "parcsr/operators/residual_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FormResiduals<1>, FormResiduals<most_columns>, SubtractFrom> residual_kernels;
}
