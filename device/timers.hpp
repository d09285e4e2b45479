// Named phases of work: always a range for a profiler, and timed on the stream when the timers are on.
#pragma once

#include <memory>
#include <vector>

#include "device/runtime.hpp"

namespace cairn {

struct PhaseTime {
  const char* name;
  int level;
  double milliseconds;
  double bytes;
};

class Timers {
 public:
  explicit Timers(Runtime& runtime) : runtime_(runtime) {}

  void enable(bool on) { enabled_ = on; }
  bool enabled() const { return enabled_; }
  // Waits for the stream, and returns and forgets the totals by name and level, in order of first use.
  std::vector<PhaseTime> collect();

 private:
  friend class Phase;
  struct Interval {
    PhaseTime phase;
    std::unique_ptr<Event> start, end;
  };

  PhaseTime& total_of(const PhaseTime& phase);
  void add_up_intervals();

  Runtime& runtime_;
  bool enabled_ = false;
  std::vector<Interval> intervals_;
  std::vector<PhaseTime> totals_;
};

// Lasts from construction to the end of its scope. `name` is a literal, and `bytes` what the phase has to move.
// Work that Runtime::record() has turned into a graph is timed only by a phase around all of it.
class Phase {
 public:
  static constexpr int no_level = -1;

  Phase(Timers& timers, const char* name, int level = no_level, double bytes = 0);
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;
  ~Phase();

 private:
  Timers& timers_;
  Timers::Interval interval_;
};

}  // namespace cairn
