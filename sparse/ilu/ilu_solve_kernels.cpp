#include "sparse/ilu/ilu_solve_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/ilu/levels_kernels.hpp"

namespace cairn {
const Instantiate<RunLevel<Substitute<float>>, RunLevel<Substitute<double>>, RunNarrowLevels<Substitute<float>>,
                  RunNarrowLevels<Substitute<double>>, DivideByPivots<float>, DivideByPivots<double>>
    ilu_solve_kernels;
}
