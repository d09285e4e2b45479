#include "sparse/product/product_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<BuildRows<ProductRow>, BuildRows<GalerkinRow<ShortRows>>, BuildRows<GalerkinRow<SharedRows>>,
                  PackShortRows, FindLargestOfFours, BoundProduct>
    product_kernels;
}
