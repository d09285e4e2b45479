#include "parcsr/operators/node_product_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountUnlikeRows, MultiplyNodesAndDot> node_product_kernels;
}
