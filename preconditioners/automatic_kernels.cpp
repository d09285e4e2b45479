#include "preconditioners/automatic_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SampleRows> automatic_kernels;
}
