#include "preconditioners/subspace/coarse_space_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SquareEach, FlagEnergy, RemoveRounding> coarse_space_kernels;
}
