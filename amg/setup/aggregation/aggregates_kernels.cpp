#include "amg/setup/aggregation/aggregates_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindStrongest, CountKept<StrongBonds>, CopyKept<StrongBonds>, DrawKeys, SpreadKeys, DecideRoots,
                  FlagRoots, ListAggregates>
    aggregates_kernels;
}
