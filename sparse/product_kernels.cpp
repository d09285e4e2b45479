#include "sparse/product_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/host/product.hpp"

namespace cairn {
const Instantiate<BuildRows<ProductRow>, BuildRows<GalerkinRow<ShortRows>>, BuildRows<GalerkinRow<TeamRows>>,
                  PackShortRows, BoundProduct>
    product_kernels;
}
