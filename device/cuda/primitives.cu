// Scan and sort from CUB.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "device/gpu/libraries.hpp"

namespace cairn::cuda {

static __global__ void nothing() {}

Result find_code() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, nothing);
}

bool can_overlap_launches() {
  cudaFuncAttributes attributes{};
  return CUDART_VERSION >= 13000 && cudaFuncGetAttributes(&attributes, nothing) == success &&
         attributes.ptxVersion >= 90;
}

Result scan_in_place(Workspace& workspace, Index* numbers, Index count, Stream stream) {
  return cub::DeviceScan::ExclusiveSum(workspace.memory, workspace.bytes, numbers, numbers, count, stream);
}

Result radix_sort(Workspace& workspace, TwoArrays<std::uint64_t>& keys, TwoArrays<Index>& values, Index count, int bits,
                  Stream stream) {
  using Sort = cub::DeviceRadixSort;
  cub::DoubleBuffer<std::uint64_t> key_buffer(keys.current, keys.spare);
  cub::DoubleBuffer<Index> value_buffer(values.current, values.spare);
  const Result result =
      values.current
          ? Sort::SortPairs(workspace.memory, workspace.bytes, key_buffer, value_buffer, count, 0, bits, stream)
          : Sort::SortKeys(workspace.memory, workspace.bytes, key_buffer, count, 0, bits, stream);
  keys = {key_buffer.Current(), key_buffer.Alternate()};
  values = {value_buffer.Current(), value_buffer.Alternate()};
  return result;
}

}  // namespace cairn::cuda
