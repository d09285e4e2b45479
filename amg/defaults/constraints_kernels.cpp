#include "amg/defaults/constraints_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountKept<OutsideConstraints>, CopyKept<OutsideConstraints>, EstimateComplements> constraints_kernels;
}
