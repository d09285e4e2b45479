#include "device/instantiate.hpp"
#include "amg/setup/strength_kernels.hpp"

namespace cairn {
const Instantiate<FindStrong> strength_kernels;
}
