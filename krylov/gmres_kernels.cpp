#include "device/instantiate.hpp"
#include "krylov/gmres_kernels.hpp"

namespace cairn {
const Instantiate<DotBatch, AddBatch> gmres_kernels;
}
