#include "amg/setup/interpolation_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountCoarseNeighbours, ListCoarseNeighbours, BuildRows<InterpolationRow>, CountEmptyRows>
    interpolation_kernels;
}
