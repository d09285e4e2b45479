#include "amg/defaults/balance_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SizeRows, CompareSizes, StartWeights, BalanceRows, MeasureWeights, ScaleRows> balance_kernels;
}
