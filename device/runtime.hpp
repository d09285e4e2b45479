// What a back end provides beside its kernels. All work is ordered on one stream.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "utilities/types.hpp"

namespace cairn {

class Communicator;
class Context;
class StreamTransport;
class VendorSparse;

enum class Backend { host, cuda, hip, emulator };
constexpr int backend_count = 4;

inline bool is_gpu(Backend backend) { return backend == Backend::cuda || backend == Backend::hip; }

struct DeviceLimits {
  int warp_lanes = 1;
  // How many threads fill the device.
  int resident_threads = 1;
  // The most fast scratch memory that one thread block can have. A launch that needs more gets it from the pool.
  std::size_t scratch_bytes = 0;
  // The widest group that a launch can have.
  int group_lanes = 1;

  // Whether lanes share a row, as on a GPU and in the emulator, or a core takes it alone.
  bool has_warps() const { return warp_lanes > 1; }
};

// A point in the stream.
class Event {
 public:
  virtual ~Event() = default;
  virtual void wait() const = 0;
  // Waits for this point.
  virtual double milliseconds_since(const Event& earlier) const = 0;
};

// How far the host knows the stream to have come. Its points are numbered in the order in which they are queued.
class StreamProgress {
 public:
  Count next_point() { return ++queued_; }
  bool has_passed(Count point) const { return point <= passed_; }
  // For a wait until `point`, or until all that is queued is done.
  void note_wait(Count point) {
    if (!has_passed(point)) ++waits_;
    passed_ = std::max(passed_, point);
  }
  void note_wait() { note_wait(next_point()); }
  // How often the host has waited. Without a stream, how often it would have.
  Count waits() const { return waits_; }

 private:
  Count queued_ = 0, passed_ = 0, waits_ = 0;
};

class Runtime {
 public:
  static constexpr std::size_t mailbox_bytes = 4096;
  static constexpr std::size_t reduction_workspace_bytes = 1 << 20;

  virtual ~Runtime() = default;

  virtual Backend backend() const = 0;
  virtual std::string device_name() const = 0;
  virtual const DeviceLimits& limits() const = 0;

  // Makes this runtime's device current and returns the one that was, for restore().
  virtual int activate() = 0;
  virtual void restore(int former_device) noexcept = 0;

  virtual void* stream() const = 0;
  virtual void set_stream(void* stream) = 0;
  virtual void synchronize() = 0;
  // From now on synchronize() calls `listen`, which may throw, again and again while it waits.
  virtual void listen_while_waiting(const std::function<void()>& /*listen*/) {}
  StreamProgress& progress() { return progress_; }

  // Unpooled and 256-byte aligned; null if there is no room.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* pointer) noexcept = 0;
  // Host memory that kernels and queued copies can read and write.
  virtual std::shared_ptr<void> pin(std::size_t bytes) = 0;
  // Host memory that kernels can write, so that a small result needs a wait but no copy.
  virtual void* mailbox() = 0;
  // A GPU's lasting memory for partial totals, whose first 256 bytes start as zeros; null on the host.
  virtual void* reduction_workspace() = 0;

  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void fill_bytes(void* to, int byte, std::size_t bytes) = 0;
  // On return the host array is free again, or filled.
  virtual void upload(void* to, const void* host, std::size_t bytes) = 0;
  virtual void download(void* host, const void* from, std::size_t bytes) = 0;

  // In place: each number becomes the sum of those before it.
  virtual void exclusive_scan(Context& context, Index* numbers, Index count) = 0;
  // In place, stable, and by the keys' low `bits`. `values` may be null.
  virtual void sort(Context& context, std::uint64_t* keys, Index* values, Index count, int bits) = 0;

  // Returns a function that queues the work again: on a GPU, as one graph. `work` must last as long as that function,
  // queue the same launches whenever it is called, and neither allocate nor wait. Nothing is executed yet.
  // Work that asks for the stream is queued plainly each time.
  virtual std::function<void()> record(const std::function<void()>& work) = 0;

  // Null while a graph is being recorded.
  virtual std::unique_ptr<Event> mark() = 0;
  // A range for a profiler.
  virtual void push_range(const char* name) = 0;
  virtual void pop_range() noexcept = 0;

  // The device's place in its machine; empty unless it is a GPU.
  virtual std::string device_address() const { return {}; }
  // Collective, for such devices. Null on all ranks if some rank cannot, which then leaves the cause in `obstacle`.
  virtual std::shared_ptr<StreamTransport> open_transport(const Communicator& /*ranks*/, std::string& /*obstacle*/) {
    return nullptr;
  }

  // Throws where the back end has no such library.
  virtual VendorSparse& vendor_sparse() = 0;

 private:
  StreamProgress progress_;
};

}  // namespace cairn
