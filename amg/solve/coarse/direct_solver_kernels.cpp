#include "amg/solve/coarse/direct_solver_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<InvertDiagonalEntries, DivideByDiagonal<float>, DivideByDiagonal<double>> direct_solver_kernels;
}
