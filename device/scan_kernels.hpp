#pragma once

#include "device/kernel.hpp"

namespace cairn {

struct ScanInOneGroup {
  static constexpr int lanes_wanted = 1024, each = 4;
  using Widths = Lanes<lanes_wanted>;
  Index* numbers;
  Index count;
  Index* sum;  // unless it is null, the sum goes here and behind the numbers

  template <class Group>
  CAIRN_KERNEL void operator()(Group lanes, Index /*only*/) const {
    Index carried = 0;
    for (const Index start : Range{0, count, each * lanes.size()}) {
      const Index first = start + each * lanes.rank();
      Index before[each + 1] = {};
      CAIRN_UNROLL
      for (int k = 0; k < each; ++k) before[k + 1] = before[k] + (first + k < count ? numbers[first + k] : 0);
      const Tally tally = lanes.sum_before(before[each]);
      CAIRN_UNROLL
      for (int k = 0; k < each; ++k) {
        if (first + k < count) numbers[first + k] = carried + tally.before + before[k];
      }
      carried += tally.total;
    }
    if (sum != nullptr && lanes.leader()) *sum = numbers[count] = carried;
  }
};

}  // namespace cairn
