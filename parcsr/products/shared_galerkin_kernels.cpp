#include "parcsr/products/shared_galerkin_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<NumberPlaces, CountOwnEntries, BuildRows<SumOfShares>, PointToSums> shared_galerkin_kernels;
}
