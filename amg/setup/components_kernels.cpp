#include "device/instantiate.hpp"
#include "amg/setup/components_kernels.hpp"

namespace cairn {
const Instantiate<InterleaveComponents, CountOwnComponent, CopyOwnComponent> components_kernels;
}
