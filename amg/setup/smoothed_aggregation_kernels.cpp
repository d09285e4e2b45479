#include "amg/setup/smoothed_aggregation_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<WeighUnknowns, FactorAggregates, SmoothTentative, FillZeroDiagonals> smoothed_aggregation_kernels;
}
