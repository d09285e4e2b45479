#include "device/vendor_sparse_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<EmptyProduct> vendor_sparse_kernels;
}
