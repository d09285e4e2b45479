// A group's share of a triangular solve: a part of one large panel, or several small panels of one level.
#pragma once

#include "device/kernel.hpp"

namespace cairn::ldlt {

// The solve with L takes columns to places, and the solve with L^T places to columns.
struct Task {
  Range supernodes, inputs, outputs;
  Index slices;      // into how many sums, each for one lane, an output is split
  Index counter;     // which must reach zero first
  Range successors;  // the counters that wait for this task
};

// What a group's scratch has room for.
struct Room {
  Index supernodes = 128;
  Index inputs = 2048;  // more take several rounds
  Index sums = 1024;

  std::size_t bytes() const { return (inputs + sums) * sizeof(double) + 3 * sizeof(Index) * (supernodes + 1); }
};

}  // namespace cairn::ldlt
