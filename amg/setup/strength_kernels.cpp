#include "amg/setup/strength_kernels.hpp"
#include "amg/setup/host/strength.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindStrong> strength_kernels;
}
