#include "amg/solve/thinning_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindCutoffsOfRows, DropWeakCouplings> thinning_kernels;
}
