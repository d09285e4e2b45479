// Named phases of work: always a range for a profiler, and timed on the stream when the timers are on.
#pragma once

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
  explicit Timers(Runtime& runtime);

  void enable(bool on);
  bool enabled() const;
  // Waits for the stream, and returns and forgets the totals by name and level, in order of first use.
  std::vector<PhaseTime> collect();
};

// Lasts from construction to the end of its scope. `name` is a literal, and `bytes` what the phase has to move.
class Phase {
 public:
  static constexpr int no_level = -1;

  Phase(Timers& timers, const char* name, int level = no_level, double bytes = 0);
  Phase(const Phase&) = delete;
  Phase& operator=(const Phase&) = delete;
  ~Phase();
};

}  // namespace cairn
