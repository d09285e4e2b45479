#include "amg/setup/pmis_kernels.hpp"
#include "amg/setup/host/pmis.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<WeighPoints, CountFineDependants, FavourFronts, CompareNeighbours, DecidePoints, FlagCoarse>
    pmis_kernels;
}
