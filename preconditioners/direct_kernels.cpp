#include "preconditioners/direct_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<EquilibrateRows, CountZeroDiagonals> direct_kernels;
}
