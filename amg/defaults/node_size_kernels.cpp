#include "amg/defaults/node_size_kernels.hpp"
#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<VoteOnNodeSize> node_size_kernels;
}
