// The products of a MatrixOperator, for the overlap with its halo.
#include "device/instantiate.hpp"
#include "parcsr/exchange/overlap_kernels.hpp"
#include "parcsr/operators/matrix_operator_kernels.hpp"

namespace cairn {
const Instantiate<OnBands<MultiplyVector>, OnBands<MultiplyAndDot>, OnBands<MultiplyFloats>,
                  OnBands<MultiplyFloatsAndDot>>
    banded_product_kernels;
}
