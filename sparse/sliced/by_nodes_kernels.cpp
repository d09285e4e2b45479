#include "sparse/sliced/by_nodes_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureByNodes, FillByNodes> by_nodes_kernels;
}
