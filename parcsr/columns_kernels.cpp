#include "parcsr/columns_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {

template <class Real>
using ColumnsKernels = Instantiate<PackRows<Columns<const Real>>, PackRows<Interleaved<Real>>, UnpackRows<Real>,
                                   MultiplyColumns<Real>, MultiplyAndDotColumns<Real>>;

const ColumnsKernels<float> float_columns_kernels;
const ColumnsKernels<double> double_columns_kernels;

}  // namespace cairn
