#include "device/instantiate.hpp"
#include "sparse/transpose_kernels.hpp"

namespace cairn {
const Instantiate<CountColumns, ScatterEntries, SortRows> transpose_kernels;
}
