#include "amg/solve/smoothers/gauss_seidel_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<RelaxColour<float>, RelaxColour<double>, SecondStage<float>, SecondStage<double>>
    gauss_seidel_kernels;
}
