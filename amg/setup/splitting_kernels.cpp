#include "device/instantiate.hpp"
#include "amg/setup/splitting_kernels.hpp"

namespace cairn {
const Instantiate<NumberCoarse, NameCoarseGlobally, FlagPoints, FillInjection> splitting_kernels;
}
