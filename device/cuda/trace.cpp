// Ranges for Nsight Systems. They cost next to nothing unless it is attached.
#include <nvtx3/nvToolsExt.h>

#include "device/gpu/libraries.hpp"

namespace cairn::cuda {

void push_trace_range(const char* name) { nvtxRangePushA(name); }
void pop_trace_range() { nvtxRangePop(); }

}  // namespace cairn::cuda
