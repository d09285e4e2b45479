#include "krylov/krylov_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ScaleResidual, AddScaled, AddQuotient, FinishResidual, CombineThree, SubtractImage, RemoveComponent,
                  FillVector>
    krylov_kernels;
}
