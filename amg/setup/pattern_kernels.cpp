#include "amg/setup/pattern_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SetToOnes> pattern_kernels;
}
