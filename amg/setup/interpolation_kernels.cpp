#include "amg/setup/interpolation_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/host/row_table.hpp"

namespace cairn {
const Instantiate<CountCoarseNeighbours, ListCoarseNeighbours, BuildRows<InterpolationRow>, BuildRows<ClassicalRow>,
                  CountEmptyRows>
    interpolation_kernels;
}
