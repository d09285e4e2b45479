#include "krylov/gmres_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<DotRun, AddRun<float>, AddRun<double>> gmres_kernels;
}
