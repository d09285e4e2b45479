// The GPU runtime's own source, in a namespace apart, without the vendor's libraries.
#define cuda mocked
#include "device/gpu/runtime.cpp"  // NOLINT(bugprone-suspicious-include)
#undef cuda

#include "tests/mock_cuda/machine.hpp"

namespace cairn::mocked {

Result find_code() { return machine.has_code ? cudaSuccess : cudaErrorNoKernelImageForDevice; }
bool can_overlap_launches() { return false; }

// As CUB and rocPRIM do, these report whichever failure the runtime has kept.
Result scan_in_place(Workspace& /*workspace*/, Index* /*numbers*/, Index /*count*/, Stream /*stream*/) {
  return machine.last_error;
}
Result radix_sort(Workspace& /*workspace*/, TwoArrays<std::uint64_t>& /*keys*/, TwoArrays<Index>& /*values*/,
                  Index /*count*/, int /*bits*/, Stream /*stream*/) {
  return machine.last_error;
}

std::unique_ptr<VendorSparse> open_sparse_library() { throw Error(Status::device_error, "the mock has no library"); }
std::string address_of(int /*device*/) { return {}; }
std::shared_ptr<StreamTransport> open_nccl(const Communicator& /*ranks*/, std::string& /*obstacle*/) { return nullptr; }
void push_trace_range(const char* /*name*/) {}
void pop_trace_range() {}

}  // namespace cairn::mocked

cairn::GpuVendor mock::vendor() { return cairn::mocked::vendor(); }
