#include "parcsr/operators/node_product_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FlagTwins, MultiplyNodesAndDot> node_product_kernels;
}
