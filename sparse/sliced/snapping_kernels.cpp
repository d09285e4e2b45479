#include "sparse/sliced/snapping_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SnapWeights, SnapAndCountFours> snapping_kernels;
}
