#include "amg/setup/classical/pmis_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<WeighPoints, CountFineDependants, FavourFronts, CompareNeighbours, DecidePoints, FlagCoarse>
    pmis_kernels;
}
