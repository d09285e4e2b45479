#include "amg/setup/nodes_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/host/row_table.hpp"

namespace cairn {
const Instantiate<BuildRows<NodeRow>> nodes_kernels;
}
