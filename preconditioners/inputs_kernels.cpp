#include "preconditioners/inputs_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CopyStrided, TakeWholeNumbers, SurveyComponents> inputs_kernels;
}
