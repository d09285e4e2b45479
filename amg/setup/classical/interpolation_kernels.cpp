#include "amg/setup/classical/interpolation_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountCoarseNeighbours, ListCoarseNeighbours, BuildRows<InterpolationRow>, BuildRows<ClassicalRow>,
                  CountEmptyRows>
    interpolation_kernels;
}
