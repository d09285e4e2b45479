#include "device/instantiate.hpp"
#include "amg/setup/pmis_kernels.hpp"

namespace cairn {
const Instantiate<WeighPoints, CompareNeighbours, DecidePoints, FlagCoarse> pmis_kernels;
}
