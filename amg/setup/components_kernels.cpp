#include "amg/setup/components_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<InterleaveComponents, CountKept<SameComponent>, CopyKept<SameComponent>> components_kernels;
}
