// A back end for tests: the host's memory, on one thread, with groups of many lanes.
#pragma once

#include "device/host/runtime.hpp"
#include "tests/support/emulator/scheduler.hpp"

namespace cairn::emulator {

class EmulatorRuntime final : public HostRuntime {
 public:
  EmulatorRuntime(int lanes, Order order) : HostRuntime({lanes, 8 * lanes, 48 << 10}, 1), scheduler_(lanes, order) {}

  Backend backend() const override { return Backend::emulator; }
  std::string device_name() const override { return "the lane emulator"; }

  Scheduler& scheduler() { return scheduler_; }

 private:
  Scheduler scheduler_;
};

}  // namespace cairn::emulator
