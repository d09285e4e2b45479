#include "amg/setup/blocks_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<PlaceRows, NameColumns, MeasureOutline, TraceOutline, TransposeBlocks, MultiplyBlocks, WeighUsedRows>
    blocks_kernels;
}
