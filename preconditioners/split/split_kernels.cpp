#include "preconditioners/split/split_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<LabelByDiagonal, CountDiagonals, CountKept<InOtherFields>, CopyKept<InOtherFields>,
                  CountKept<EliminatedBy>, CopyKept<EliminatedBy>, TakeField, PutField>
    split_kernels;
}
