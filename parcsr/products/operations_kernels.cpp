#include "parcsr/products/operations_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountPieces, AppendPieces, MultiplyVector, MultiplyAndDot> operations_kernels;
}
