// Ranges for rocprof. rocTX is found at run time, since its library has another name from ROCm 6.2 on, and
// distributions package it with the profiler rather than with HIP.
#include <dlfcn.h>

#include "device/gpu/libraries.hpp"

namespace cairn::hip {
namespace {

// Null where no profiler is installed.
template <class Function>
Function* roctx_function(const char* name) {
  for (const char* library : {"librocprofiler-sdk-roctx.so.1", "librocprofiler-sdk-roctx.so.0", "libroctx64.so.4"}) {
    if (void* opened = dlopen(library, RTLD_LAZY)) return reinterpret_cast<Function*>(dlsym(opened, name));
  }
  return nullptr;
}

}  // namespace

void push_trace_range(const char* name) {
  static auto* const push = roctx_function<int(const char*)>("roctxRangePushA");
  if (push != nullptr) push(name);
}

void pop_trace_range() {
  static auto* const pop = roctx_function<int()>("roctxRangePop");
  if (pop != nullptr) pop();
}

}  // namespace cairn::hip
