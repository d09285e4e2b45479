#include "parcsr/matrix_operator_kernels.hpp"

#include "device/instantiate.hpp"
#include "parcsr/host/multiply.hpp"

namespace cairn {
const Instantiate<FindLongestRow, MultiplyFloats, MultiplyFloatsAndDot> matrix_operator_kernels;
}
