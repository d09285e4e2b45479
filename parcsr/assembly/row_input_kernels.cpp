#include "parcsr/assembly/row_input_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindBadOffset, FindIndexOutside, SubtractBase<Index>, SubtractBase<GlobalIndex>, LookUpColumns,
                  ExpandBlockColumns, OrderRows, ListTerms>
    row_input_kernels;
const Instantiate<ConvertReals<float>, ConvertReals<double>> typed_array_kernels;
}  // namespace cairn
