#include "device/instantiate.hpp"
#include "parcsr/operations_kernels.hpp"

namespace cairn {
const Instantiate<CountPieces, AppendPieces, MultiplyVector, MultiplyAndDot> operations_kernels;
}
