#include "device/instantiate.hpp"
#include "sparse/product_kernels.hpp"

namespace cairn {
const Instantiate<BuildRows<ProductRow>, BuildRows<GalerkinRow<ShortRows>>, BuildRows<GalerkinRow<TeamRows>>, PackShortRows, BoundProduct> product_kernels;
}
