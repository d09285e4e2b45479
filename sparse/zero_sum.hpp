#pragma once

#include "device/kernel.hpp"

namespace cairn {

// Whether a row's sum is no more than the rounding of its assembly. `magnitude` is the sum of |a_ij|.
CAIRN_KERNEL bool sums_to_zero(double sum, double magnitude) { return fabs(sum) <= 1e-14 * magnitude; }

}  // namespace cairn
