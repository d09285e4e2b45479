#include "parcsr/operators/matrix_operator_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindLongestRow, MultiplyFloats, MultiplyFloatsAndDot> matrix_operator_kernels;
}
