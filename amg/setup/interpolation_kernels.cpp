#include "amg/setup/interpolation_kernels.hpp"
#include "amg/setup/host/interpolation.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountCoarseNeighbours, ListCoarseNeighbours, BuildRows<InterpolationRow>, BuildRows<ClassicalRow>,
                  CountEmptyRows>
    interpolation_kernels;
}
