#include "reservoir/cpr_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ScoreAsPressure, FindQuasiImpesWeights, ScaleWeights, ListTransfers, WeighResidual, TakePressures>
    cpr_kernels;
}
