#include "amg/setup/classical/strength_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindStrong> strength_kernels;
}
