#include "sparse/ilu/ilu_factor_kernels.hpp"
#include "device/instantiate.hpp"
#include "sparse/ilu/levels_kernels.hpp"

namespace cairn {
const Instantiate<SurveyDiagonal, RunLevel<EliminateRow<true>>, RunLevel<EliminateRow<false>>,
                  RunNarrowLevels<EliminateRow<true>>, RunNarrowLevels<EliminateRow<false>>, MeasureTriangle,
                  StoreTriangle<float>, StoreTriangle<double>, StoreInverses<float>, StoreInverses<double>>
    ilu_factor_kernels;
}
