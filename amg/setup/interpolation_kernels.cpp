#include "device/instantiate.hpp"
#include "amg/setup/interpolation_kernels.hpp"

namespace cairn {
const Instantiate<CountCoarseNeighbours, ListCoarseNeighbours, BuildRows<InterpolationRow>, CountEmptyRows> interpolation_kernels;
}
