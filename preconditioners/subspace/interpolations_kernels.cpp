#include "preconditioners/subspace/interpolations_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountKept<IsNotZero>, CopyKept<IsNotZero>, FindBrokenEdge, FillLinearField, ShareAmongVertices,
                  InterleaveGhosts>
    interpolations_kernels;
}
