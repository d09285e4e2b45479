#include "parcsr/residual_kernels.hpp"

#include "device/instantiate.hpp"
#include "parcsr/host/residual.hpp"

namespace cairn {
const Instantiate<FormResiduals<1>, FormResiduals<most_columns>, SubtractFrom> residual_kernels;
}
