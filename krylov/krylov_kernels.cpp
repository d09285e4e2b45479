#include "krylov/krylov_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ScaleResidual> krylov_kernels;
}
