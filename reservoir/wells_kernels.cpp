#include "reservoir/wells_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<FindSegmentOutside, SpreadSegments> wells_kernels;
}
