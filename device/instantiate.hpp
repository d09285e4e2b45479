// For the *_kernels.cpp files, which the build compiles once for each back end. Defining one
//   const Instantiate<KernelA, KernelB> name;
// compiles those kernels and makes them available to launch().
#pragma once

#if defined(CAIRN_TARGET_CUDA) || defined(CAIRN_TARGET_HIP)
#include "device/gpu/launch.hpp"
#define CAIRN_TARGET CAIRN_VENDOR
#elif defined(CAIRN_TARGET_EMULATOR)
#include CAIRN_EMULATOR_HEADER  // the tests bring it
#define CAIRN_TARGET emulator
#else
#include "device/host/launch.hpp"
#define CAIRN_TARGET host
#endif

namespace cairn {
namespace CAIRN_TARGET {

template <class... Kernels>
struct Instantiate {
  Instantiate() { ((launchers<Kernels>[static_cast<int>(this_backend)] = &run<Kernels>), ...); }
};

}  // namespace CAIRN_TARGET

using CAIRN_TARGET::Instantiate;

}  // namespace cairn
