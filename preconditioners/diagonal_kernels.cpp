#include "preconditioners/diagonal_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<InvertDiagonal, ScaleEach> diagonal_kernels;
}
