#include "amg/setup/components_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<InterleaveComponents, CountOwnComponent, CopyOwnComponent> components_kernels;
}
