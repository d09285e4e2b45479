#include "device/timers.hpp"

#include <cstddef>
#include <string_view>
#include <utility>

namespace cairn {

std::vector<PhaseTime> Timers::collect() {
  add_up_intervals();
  return std::exchange(totals_, {});
}

PhaseTime& Timers::total_of(const PhaseTime& phase) {
  for (PhaseTime& total : totals_) {
    if (total.level == phase.level && std::string_view(total.name) == phase.name) return total;
  }
  return totals_.emplace_back(PhaseTime{phase.name, phase.level, 0, 0});
}

void Timers::add_up_intervals() {
  for (const Interval& interval : std::exchange(intervals_, {})) {
    PhaseTime& total = total_of(interval.phase);
    total.milliseconds += interval.end->milliseconds_since(*interval.start);
    total.bytes += interval.phase.bytes;
  }
}

Phase::Phase(Timers& timers, const char* name, int level, double bytes)
    : timers_(timers), interval_{{name, level, 0, bytes}, nullptr, nullptr} {
  constexpr std::size_t most_intervals = 4096;  // bounds the events held for a caller who never collects
  if (timers.enabled_) interval_.start = timers.runtime_.mark();
  if (interval_.start) {
    if (timers.intervals_.size() >= most_intervals) timers.add_up_intervals();
    timers.total_of(interval_.phase);  // an outer phase comes before those within it
  }
  timers.runtime_.push_range(name);
}

Phase::~Phase() {
  timers_.runtime_.pop_range();
  if (!interval_.start) return;
  try {
    interval_.end = timers_.runtime_.mark();
    timers_.intervals_.push_back(std::move(interval_));
  } catch (const std::exception&) {
    // The interval is lost, and the next use of a failed device reports the cause.
  }
}

}  // namespace cairn
