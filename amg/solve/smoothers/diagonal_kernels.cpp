#include "amg/solve/smoothers/diagonal_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<MarkCoarse, InvertWeighted<float>, InvertWeighted<double>> diagonal_kernels;
}
