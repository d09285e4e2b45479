// How a compiled kernel reaches a GPU's runtime, which queues it or records it.
#pragma once

#include <cstddef>

#include "device/runtime.hpp"

namespace cairn {

struct KernelCall {
  const void* entry;
  int blocks, threads;
  std::size_t shared_bytes;
  void** arguments;
};

class LaunchingRuntime : public Runtime {
 public:
  // The kernel must begin with await_earlier_launches().
  virtual void start(const KernelCall& call) = 0;
  // How many such blocks the device runs at once.
  virtual int resident_blocks(const void* entry, int threads, std::size_t shared_bytes) = 0;
  // The stream on which work is queued now.
  virtual void* queue() const = 0;
  // Queues work on a stream that is being captured, until it is called with null.
  virtual void divert(void* captured) = 0;
};

}  // namespace cairn
