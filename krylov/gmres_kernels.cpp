#include "krylov/gmres_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<DotBatch, AddBatch> gmres_kernels;
}
