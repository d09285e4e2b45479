#include "krylov/bicgstab_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<TurnDirection, TakeBicgStep, DotsWithImage, TakeStabilisingStep> bicgstab_kernels;
}
