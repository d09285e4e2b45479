#include "amg/setup/aggregation/smoothed_aggregation_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<WeighUnknowns, WeighBlocks, FactorAggregates, MultiplyTentative<true>, MultiplyTentative<false>,
                  SmoothTentative, FillZeroDiagonals>
    smoothed_aggregation_kernels;
}
