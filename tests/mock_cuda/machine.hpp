// The state behind the mock of CUDA's runtime, for one thread.
#pragma once

#include <cuda_runtime.h>

#include <map>
#include <set>
#include <vector>

#include "device/gpu/vendors.hpp"

namespace mock {

struct Machine {
  int devices = 4;
  int current = -1;             // no context is bound
  std::set<int> opened, taken;  // `taken` are in exclusive mode, and another process's
  bool has_code = true, has_peer_access = false;
  bool program_captures = false;  // on a blocking stream
  bool default_stream_was_touched = false;
  int graph_launches = 0;
  cudaError_t last_error = cudaSuccess;
  std::map<const void*, int> allocations;
};
extern Machine machine;

// Cairn's GPU runtime, compiled against the mock.
cairn::GpuVendor vendor();

}  // namespace mock
