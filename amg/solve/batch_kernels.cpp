#include "amg/solve/batch_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {

template <class Real>
using BatchKernels = Instantiate<EnterBatch<Real>, BatchResidual<Real>, BatchRestrict<Real>, BatchProlong<Real>,
                                 BatchSweep<Real>, BatchBlockStep<Real>, BatchLastSweep<Real, double>,
                                 LeaveBatch<Real, double>, ConvertColumn<Real, double>>;

const BatchKernels<float> float_batch_kernels;
const BatchKernels<double> double_batch_kernels;
const Instantiate<BatchLastSweep<float, float>, LeaveBatch<float, float>, ConvertColumn<double, float>>
    to_float_kernels;

}  // namespace cairn
