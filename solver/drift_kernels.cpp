#include "solver/drift_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<PrintRows, ComparePrints> drift_kernels;
}
