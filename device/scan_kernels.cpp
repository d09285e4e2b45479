#include "device/scan_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<ScanInOneGroup> scan_kernels;
}
