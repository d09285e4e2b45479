// Scan and sort from rocPRIM.
#include <hip/hip_runtime.h>

#include <cstring>  // rocPRIM 5 needs it first
#include <rocprim/device/device_radix_sort.hpp>
#include <rocprim/device/device_scan.hpp>

#include "device/gpu/libraries.hpp"

namespace cairn::hip {

static __global__ void nothing() {}

Result find_code() {
  hipFuncAttributes attributes{};
  return hipFuncGetAttributes(&attributes, reinterpret_cast<const void*>(nothing));
}

bool can_overlap_launches() { return false; }

Result scan_in_place(Workspace& workspace, Index* numbers, Index count, Stream stream) {
  return rocprim::exclusive_scan(workspace.memory, workspace.bytes, numbers, numbers, Index{0}, count,
                                 rocprim::plus<Index>(), stream);
}

Result radix_sort(Workspace& workspace, TwoArrays<std::uint64_t>& keys, TwoArrays<Index>& values, Index count, int bits,
                  Stream stream) {
  rocprim::double_buffer<std::uint64_t> key_buffer(keys.current, keys.spare);
  rocprim::double_buffer<Index> value_buffer(values.current, values.spare);
  const Result result =
      values.current ? rocprim::radix_sort_pairs(workspace.memory, workspace.bytes, key_buffer, value_buffer, count, 0,
                                                 bits, stream)
                     : rocprim::radix_sort_keys(workspace.memory, workspace.bytes, key_buffer, count, 0, bits, stream);
  keys = {key_buffer.current(), key_buffer.alternate()};
  values = {value_buffer.current(), value_buffer.alternate()};
  return result;
}

}  // namespace cairn::hip
