#include "parcsr/operations_kernels.hpp"
#include "device/instantiate.hpp"
#include "parcsr/host/multiply.hpp"

namespace cairn {
const Instantiate<CountPieces, AppendPieces, MultiplyVector, MultiplyAndDot> operations_kernels;
}
