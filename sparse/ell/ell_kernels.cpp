#include "sparse/ell/ell_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
template <class... Values>
using ForEachEllValue = Instantiate<FillSlots<Values>..., MultiplyPieces<EllLayout, Values, Values>...,
                                    MultiplyRuns<EllLayout, Values, Values>...,
                                    ListRuns<EllLayout, Values, Listing<GlobalIndex, Values>>...>;

const Instantiate<MarkEntries, FindFirstEntries, MeasureEllSlices, CountRowPieces<EllLayout>, MeasureRuns<EllLayout>>
    ell_pattern_kernels;
const ForEachEllValue<float, double, Complex<float>, Complex<double>> ell_value_kernels;
}  // namespace cairn
