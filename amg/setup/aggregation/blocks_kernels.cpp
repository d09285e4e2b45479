#include "amg/setup/aggregation/blocks_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<PlaceRows, MeasureOutline, TraceOutline, CountRaggedBlocks, SpreadIntoBlocks, TransposeBlocks,
                  MirrorBlocks, MultiplyBlocks<true>, MultiplyBlocks<false>, EndUnrestrictedRows>
    blocks_kernels;
}
