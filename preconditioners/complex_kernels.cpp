#include "preconditioners/complex_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ListPairs, CompareSigns, SumPairs, MakePairs> complex_kernels;
}
