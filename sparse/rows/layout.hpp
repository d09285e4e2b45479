// This folder works on rows in any layout and with values of any type. A layout says where a row's entries lie:
//
//   CAIRN_KERNEL Run run(Index row) const;
//   using Widths = Lanes<...>;                  the groups that read a row well
#pragma once

#include "device/launch.hpp"

namespace cairn {

// `length` places, evenly spaced. Columns ascend along a run.
struct Run {
  Index first, length, stride;

  CAIRN_KERNEL Index operator[](Index k) const { return first + k * stride; }
};

template <class Layout, class Value>
struct RowsView {
  Layout layout;
  const Index* columns;
  const Value* values;
};

using CopyWidths = Lanes<1, 4, 32, 256>;

// For a group that copies each of some runs. Groups grow beyond what the mean length asks for as long as that gains
// more on the longest run than it wastes on the others.
inline Shape lanes_to_copy(Index runs, Count entries, Index longest) {
  constexpr Count lanes_at_once = 1 << 16;
  int lanes = lanes_for(static_cast<double>(entries) / larger(runs, 1), 2).lanes;
  while (lanes < 256 && longest / lanes > 32 + Count{runs} * lanes / lanes_at_once) lanes *= 2;
  return {lanes};
}

}  // namespace cairn
