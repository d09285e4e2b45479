// Timed runs. Each takes a new solver and starts from the first guess. Every function is collective.
#pragma once

#include "cli/reports/report.hpp"
#include "cli/system.hpp"

namespace cli {

struct Run {
  Report report;
  std::vector<Vector> x;  // one for each right-hand side
};

// A solve that does not converge is a failure in the report; any other is thrown. With `follow`, the session's progress
// hears of each level and iteration, and the report gets its history.
Run run_once(Session& session, const System& system, const Settings& settings, bool follow = false);

// Of `count` runs after one warm-up, the one with the median total time. It fails unless all give the same bits.
Run run_repeatedly(Session& session, const System& system, const Settings& settings, int count);

// Gigabytes read plus written in a second by one rank, while all copy within the back end's memory.
double measure_copy_bandwidth(Session& session);

// The median milliseconds of `count` refreshes that keep the interpolation, after one warm-up.
double measure_refresh(Session& session, const System& system, const Settings& settings, int count);

}  // namespace cli
