#include "sparse/transpose_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/host/row_sort.hpp"

namespace cairn {
const Instantiate<CountColumns, ScatterEntries, SortRows> transpose_kernels;
}
