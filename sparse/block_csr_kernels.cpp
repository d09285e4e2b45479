#include "sparse/block_csr_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindBlocks, FillBlocks> block_csr_kernels;
}
