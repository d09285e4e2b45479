// Cuts a triangular solve into tasks, and finds which wait for which.
#pragma once

#include "device/runtime.hpp"
#include "sparse/ldlt/structure.hpp"
#include "sparse/ldlt/task.hpp"

namespace cairn::ldlt {

struct Tuning {
  int lanes = 512;
  Index task_entries = 8192;
  Index padding = 64;  // see analyse()
  bool sliced = true;  // whether several lanes may share an output
  Room room;

  static Tuning suited_to(const DeviceLimits& limits, Index rows);
};

enum class Triangle { lower, upper };

struct Schedule {
  std::vector<Task> tasks;   // each after those that it waits for
  std::vector<Index> waits;  // for each counter, how many tasks count it down
};

Schedule schedule(const Structure& structure, Triangle triangle, const Tuning& tuning);

}  // namespace cairn::ldlt
