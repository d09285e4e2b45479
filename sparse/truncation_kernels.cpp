#include "sparse/truncation_kernels.hpp"

#include "device/instantiate.hpp"

namespace cairn {
const Instantiate<SetBarsByGroup<false>, SetBarsByGroup<true>, SetBarsByThread<4>, SetBarsByThread<8>, CopyKeptEntries>
    truncation_kernels;
}  // namespace cairn
