#include "amg/setup/grid_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<StudyRows<AnyCsrView>, StudyCoarseRows> grid_kernels;
}
