#include "preconditioners/inputs_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<CopyStrided, SurveyComponents> hints_kernels;
}
