#include "parcsr/exchange/halo_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<Pack<Index>, Pack<GlobalIndex>, Pack<float>, Pack<double>, PackRuns, AddReturned, MarkReturned>
    halo_kernels;
}
