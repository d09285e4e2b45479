#include "amg/setup/classical/splitting_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<NumberCoarse, NameCoarseGhosts, FlagPoints, FlagLongRows, FlagStranded, FillInjection>
    splitting_kernels;
}
