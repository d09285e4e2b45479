// The HIP runtime's own sources, in a namespace apart, as a runtime that takes CUDA's kernels and libraries.
#define hip mapped_hip
#include "device/gpu/vendors.hpp"
#include "device/hip/trace.cpp"
#define this_backend Backend::cuda
#include "device/gpu/runtime.cpp"

namespace cairn::cuda {

struct Workspace;
template <class T>
struct TwoArrays;
cudaError_t find_code();
cudaError_t scan_in_place(Workspace& workspace, Index* numbers, Index count, cudaStream_t stream);
cudaError_t radix_sort(Workspace& workspace, TwoArrays<std::uint64_t>& keys, TwoArrays<Index>& values, Index count,
                       int bits, cudaStream_t stream);
std::unique_ptr<VendorSparse> open_sparse_library();

}  // namespace cairn::cuda

// Both vendors' structures come from one header.
namespace cairn::mapped_hip {

Result find_code() { return cuda::find_code(); }
bool can_overlap_launches() { return false; }

Result scan_in_place(Workspace& workspace, Index* numbers, Index count, Stream stream) {
  return cuda::scan_in_place(reinterpret_cast<cuda::Workspace&>(workspace), numbers, count, stream);
}

Result radix_sort(Workspace& workspace, TwoArrays<std::uint64_t>& keys, TwoArrays<Index>& values, Index count, int bits,
                  Stream stream) {
  return cuda::radix_sort(reinterpret_cast<cuda::Workspace&>(workspace),
                          reinterpret_cast<cuda::TwoArrays<std::uint64_t>&>(keys),
                          reinterpret_cast<cuda::TwoArrays<Index>&>(values), count, bits, stream);
}

std::unique_ptr<VendorSparse> open_sparse_library() { return cuda::open_sparse_library(); }

std::string address_of(int /*device*/) { return {}; }
std::shared_ptr<StreamTransport> open_nccl(const Communicator& /*ranks*/, std::string& /*obstacle*/) { return nullptr; }

}  // namespace cairn::mapped_hip
