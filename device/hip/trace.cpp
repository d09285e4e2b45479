// Ranges for rocprof, where the ROCm installation has rocTX.
#ifdef CAIRN_HAS_ROCTX
#include <roctracer/roctx.h>
#endif

#include "device/gpu/libraries.hpp"

namespace cairn::hip {

#ifdef CAIRN_HAS_ROCTX
void push_trace_range(const char* name) { roctxRangePushA(name); }
void pop_trace_range() { roctxRangePop(); }
#else
void push_trace_range(const char* /*name*/) {}
void pop_trace_range() {}
#endif

}  // namespace cairn::hip
