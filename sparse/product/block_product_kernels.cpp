#include "sparse/product/block_product_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MultiplyBlockRows, ListBlocks, FindColumnStarts, MultiplyTransposedBlocks> block_product_kernels;
}
