// Long calls let other threads run, and Ctrl-C stops them.
#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

#include <chrono>
#include <exception>
#include <utility>

#include "api/python/calls.hpp"

namespace cairn::python {

// Gives up the GIL for a scope.
class WithoutGil {
 public:
  WithoutGil() { release(); }
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() { acquire(); }

  static void release() { thread_ = PyEval_SaveThread(); }
  static void acquire() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      // Python is exiting, and ends a daemon thread by unwinding it, which would abort the process from here.
      for (;;) pause();
    }
  }

 private:
  static inline thread_local PyThreadState* thread_ = nullptr;
};

// Runs Python's signal handlers during a call that is made WithoutGil.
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
      WithoutGil::acquire();
      if (PyErr_CheckSignals() != 0) raised_ = std::make_exception_ptr(nanobind::python_error());
      WithoutGil::release();
      latest_look_ = Clock::now();
    }
    return raised_ != nullptr;
  }

  Clock::time_point latest_look_ = Clock::now();
  std::exception_ptr raised_;
};

}  // namespace cairn::python
