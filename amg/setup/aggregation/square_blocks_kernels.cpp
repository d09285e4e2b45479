#include "amg/setup/aggregation/square_blocks_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MultiplySquareBlocks> square_blocks_kernels;
}
