#include "amg/setup/classical/interpolation_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountCoarseNeighbours, ListCoarseNeighbours, BuildRows<InterpolationRow<OwnRows>>,
                  BuildRows<InterpolationRow<OwnAndGhostRows>>, BuildRows<ClassicalRow>, CountEmptyRows>
    interpolation_kernels;
}
