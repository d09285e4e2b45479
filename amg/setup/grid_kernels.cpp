#include "amg/setup/grid_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<StudyRows, StudyCoarseRows> grid_kernels;
}
