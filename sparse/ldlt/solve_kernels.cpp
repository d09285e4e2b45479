#include "sparse/ldlt/solve_kernels.hpp"

#include "device/instantiate.hpp"
#include "sparse/ldlt/vector_kernels.hpp"

namespace cairn::ldlt {
const Instantiate<SolveTriangle<Lower>, SolveTriangle<Upper>, Permute, DivideByPivots, PermuteBack> solve_kernels;
}
