// What each vendor's folder supplies from that vendor's libraries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "device/gpu/api.hpp"

namespace cairn::CAIRN_VENDOR {

// With null `memory`, a primitive only sets `bytes` to what it needs.
struct Workspace {
  void* memory = nullptr;
  std::size_t bytes = 0;
};

// A sort moves its items to and fro between two arrays, and leaves `current` at the sorted one.
template <class T>
struct TwoArrays {
  T* current;
  T* spare;
};

// Whether the build has code for the current device.
Result find_code();
// Whether that code has await_earlier_launches(), so that a launch can be prepared while the last one ends.
bool can_overlap_launches();

Result scan_in_place(Workspace& workspace, Index* numbers, Index count, Stream stream);
// `values` may be null arrays.
Result radix_sort(Workspace& workspace, TwoArrays<std::uint64_t>& keys, TwoArrays<Index>& values, Index count, int bits,
                  Stream stream);

std::unique_ptr<VendorSparse> open_sparse_library();

// As Runtime::device_address() and Runtime::open_transport().
std::string address_of(int device);
std::shared_ptr<StreamTransport> open_nccl(const Communicator& ranks, std::string& obstacle);

void push_trace_range(const char* name);
void pop_trace_range();

}  // namespace cairn::CAIRN_VENDOR
