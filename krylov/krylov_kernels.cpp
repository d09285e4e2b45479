#include "device/instantiate.hpp"
#include "krylov/krylov_kernels.hpp"

namespace cairn {
const Instantiate<ScaleResidual> krylov_kernels;
}
