// The way into each GPU back end, for code that includes no vendor's header.
#pragma once

#include <memory>

#include "device/pointers.hpp"
#include "utilities/error.hpp"

namespace cairn {

constexpr int no_device = -1;

// The build has no kernels that the card can run.
struct NoCodeForDevice : Error {
  using Error::Error;
};

struct FoundDevices {
  int count;
  const char* obstacle;  // why there are none
};

struct GpuVendor {
  Backend backend;
  FoundDevices (*find_devices)();
  // The one that the program has made current on this thread. On HIP, device 0 counts as no choice.
  int (*chosen_device)();
  PointerKind (*kind_of)(const void* pointer);
  std::shared_ptr<Runtime> (*open)(int device);
};

namespace cuda {
GpuVendor vendor();
}
namespace hip {
GpuVendor vendor();
}

}  // namespace cairn
