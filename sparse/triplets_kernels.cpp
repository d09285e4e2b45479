#include "sparse/triplets_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SurveyTriplets, GroupByRow, RankWithinRows, NumberTriplets> triplets_kernels;
}  // namespace cairn
