#include "device/instantiate.hpp"
#include "sparse/dynamic/edit_kernels.hpp"
#include "sparse/dynamic/transposed_kernels.hpp"

namespace cairn {
template <class... Reals>
using ForEachDynamicValue =
    Instantiate<PlanSplices<Reals>..., OverwriteValues<Reals>..., WriteSplices<Reals>..., GatherValues<Reals>...,
                MultiplyPieces<LooseLayout, Reals, Reals>..., MultiplyRuns<LooseLayout, Reals, Reals>...,
                ListRuns<LooseLayout, Reals, Listing<Index, Reals>>...,
                ListRuns<LooseLayout, Reals, Listing<GlobalIndex, Reals>>...>;

const Instantiate<MakeColumnKeys, SplitColumnKeys, FindColumnOffsets, CountRowPieces<LooseLayout>,
                  MeasureRuns<LooseLayout>>
    dynamic_pattern_kernels;
const ForEachDynamicValue<float, double> dynamic_value_kernels;
// The solvers work in double.
const Instantiate<MultiplyPieces<LooseLayout, float, double>, MultiplyRuns<LooseLayout, float, double>,
                  ListRuns<LooseLayout, float, Listing<Index, double>>>
    dynamic_widening_kernels;
}  // namespace cairn
