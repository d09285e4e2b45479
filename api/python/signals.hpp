// Lets Ctrl-C stop a setup or solve that runs without the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <exception>
#include <utility>

#include "api/python/calls.hpp"

namespace cairn::python {

class SignalWatch {
 public:
  // A cairn_monitor_function, whose last argument is the watch.
  static int monitor(const char* /*stage*/, int /*step*/, double /*value*/, void* watch) noexcept {
    return static_cast<SignalWatch*>(watch)->interrupted() ? 1 : 0;
  }

  // Returns the status of a call that was monitored, unless a signal's handler raised an exception during it.
  cairn_status after(cairn_status status) {
    if (raised_) std::rethrow_exception(std::exchange(raised_, nullptr));
    return status;
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Taking the GIL from a busy thread lasts milliseconds, which is longer than many an iteration.
  static constexpr std::chrono::milliseconds interval{100};

  bool interrupted() {
    if (!raised_ && Clock::now() - latest_look_ >= interval) {
      const nanobind::gil_scoped_acquire gil;
      if (gil && PyErr_CheckSignals() != 0) raised_ = std::make_exception_ptr(nanobind::python_error());
      latest_look_ = Clock::now();
    }
    return raised_ != nullptr;
  }

  Clock::time_point latest_look_ = Clock::now();
  std::exception_ptr raised_;
};

}  // namespace cairn::python
