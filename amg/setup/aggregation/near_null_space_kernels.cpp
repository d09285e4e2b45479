#include "amg/setup/aggregation/near_null_space_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SumPositions, FillConstants, FillRotations> near_null_space_kernels;
}
