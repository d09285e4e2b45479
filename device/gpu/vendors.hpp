// The way into each GPU back end, for code that includes no vendor's header.
#pragma once

#include <memory>

#include "device/pointers.hpp"

namespace cairn {

struct FoundDevices {
  int count;
  const char* obstacle;  // why there are none
};

struct GpuVendor {
  Backend backend;
  FoundDevices (*find_devices)();
  int (*current_device)();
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
