// How the front reaches the real hypre and the engine: through the dynamic loader (preloaded.cpp), or through the
// linker's --wrap (relinked.cpp).
#pragma once

#include "plugins/run/takeover.hpp"

#ifdef CAIRN_RELINKED
#define CAIRN_HOOK(name) __wrap_##name
#define CAIRN_REAL(name) __real_##name
#define CAIRN_DECLARE_REAL(name, ...) extern "C" cairn::takeover::Code __real_##name(__VA_ARGS__);
#else
#define CAIRN_HOOK(name) __attribute__((visibility("default"))) name
#define CAIRN_REAL(name) real_##name()
#define CAIRN_DECLARE_REAL(name, ...)                                                                \
  static auto real_##name() {                                                                        \
    static const auto found =                                                                        \
        reinterpret_cast<cairn::takeover::Code (*)(__VA_ARGS__)>(cairn::takeover::find_real(#name)); \
    return found;                                                                                    \
  }
#endif

namespace cairn::takeover {

void* find_real(const char* name);
// As cairn_takeover_open.
Engine* load_engine(const Front& front, std::string& obstacle);

}  // namespace cairn::takeover
