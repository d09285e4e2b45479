#include "amg/defaults/compactness_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountSurfaceNodes> compactness_kernels;
}
