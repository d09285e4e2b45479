#include "device/vendor_sparse_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<EmptyProduct, StartPermutation, PermuteValues> vendor_sparse_kernels;
}
