#include "parcsr/products/shared_galerkin_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<NumberPlaces, BuildRows<SumOfShares>> shared_galerkin_kernels;
}
