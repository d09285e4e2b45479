#include "sparse/transpose_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CountColumns, ScatterEntries, SortRows> transpose_kernels;
}
