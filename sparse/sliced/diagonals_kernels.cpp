#include "sparse/sliced/diagonals_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SampleOffsets, FillDiagonals, StartAtGhosts> diagonals_kernels;
}
