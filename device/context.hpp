// Where work runs: a back end, its memory and timers, and the ranks that take part.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "device/pool.hpp"
#include "device/runtime.hpp"
#include "device/timers.hpp"
#include "utilities/error.hpp"

namespace cairn {

const char* backend_name(Backend backend);
// Their names, with spaces between.
std::string built_backends();
// `choice` is "auto", "host", "cuda" or "hip", with ":N" or ":current" after a GPU's to pick the device. Without that,
// it is the device that the program has made current, or else the one that `turn` gives, counting round the GPUs.
std::shared_ptr<Runtime> open_runtime(std::string_view choice, int turn = 0);

class Context {
 public:
  // For one process alone.
  explicit Context(std::shared_ptr<Runtime> runtime);
  Context(std::shared_ptr<Runtime> runtime, std::shared_ptr<const Communicator> ranks);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // Collective. Until it is called, the other ranks are taken to have this one's back end.
  void compare_backends();
  // For choices that all ranks must make alike. Where only some have a GPU, those are the host's.
  bool all_have_warps() const { return limits().has_warps() && !some_lack_warps_; }
  bool all_have_gpus() const { return is_gpu(backend()) && !some_lack_warps_; }

  Runtime& runtime() const { return *runtime_; }
  Backend backend() const { return runtime_->backend(); }
  const DeviceLimits& limits() const { return runtime_->limits(); }
  const Communicator& ranks() const { return *ranks_; }
  Pool& pool() const { return *pool_; }
  Timers& timers() { return timers_; }
  // Null except within a StreamOrder.
  StreamTransport* stream_transport() const { return stream_transport_; }

 private:
  friend class StreamOrder;

  std::shared_ptr<Runtime> runtime_;
  std::shared_ptr<const Communicator> ranks_;
  std::shared_ptr<Pool> pool_;
  Timers timers_;
  StreamTransport* stream_transport_ = nullptr;
  bool some_lack_warps_ = false;
};

}  // namespace cairn
