#include "device/instantiate.hpp"
#include "sparse/product_kernels.hpp"

namespace cairn {
const Instantiate<BuildRows<ProductRow>, BuildRows<GalerkinRow>, BoundProduct> product_kernels;
}
