// A back end for tests: the host's memory, on one thread, with groups of many lanes. Its stream is as late as a GPU's
// may be, for work runs only once the host waits for it. A kernel's faults are thrown from that wait.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "device/gpu/pinned_blocks.hpp"
#include "device/host/runtime.hpp"
#include "tests/support/emulator/scheduler.hpp"

namespace cairn::emulator {

class EmulatorRuntime final : public HostRuntime {
 public:
  EmulatorRuntime(int lanes, Order order)
      : HostRuntime({lanes, 8 * lanes, 48 << 10, lanes}, 1), scheduler_(lanes, order) {}

  Backend backend() const override { return Backend::emulator; }
  std::string device_name() const override { return "the lane emulator"; }

  Scheduler& scheduler() { return scheduler_; }
  void queue(std::function<void()> work);
  void synchronize() override { wait_for(progress().next_point()); }
  std::unique_ptr<Event> mark() override;

  void release(void* pointer) noexcept override;
  std::shared_ptr<void> pin(std::size_t bytes) override;

  void copy(void* to, const void* from, std::size_t bytes) override;
  void fill_bytes(void* to, int byte, std::size_t bytes) override;
  void upload(void* to, const void* host, std::size_t bytes) override;
  void exclusive_scan(Context& context, Index* numbers, Index count) override;
  void sort(Context& context, std::uint64_t* keys, Index* values, Index count, int bits) override;

 private:
  class Point;
  struct Job {
    Count point;
    std::function<void()> work;
  };

  void wait_for(Count point);

  Scheduler scheduler_;
  std::deque<Job> jobs_;
  PinnedBlocks pinned_;
};

}  // namespace cairn::emulator
