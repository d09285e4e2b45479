#include "sparse/sliced/diagonals_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MeasureDiagonals, FillDiagonals> diagonals_kernels;
}
