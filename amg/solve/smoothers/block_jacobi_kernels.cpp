#include "amg/solve/smoothers/block_jacobi_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<InvertBlocks<float>, InvertBlocks<double>, AddBlockProduct<float>, AddBlockProduct<double>>
    block_jacobi_kernels;
}
