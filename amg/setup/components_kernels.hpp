#pragma once

#include "parcsr/filter_kernels.hpp"

namespace cairn {

struct InterleaveComponents {
  GlobalIndex first_row;
  int unknowns_per_node;
  Index* components;

  CAIRN_KERNEL void operator()(Index row) const {
    components[row] = static_cast<Index>((first_row + row) % unknowns_per_node);
  }
};

// A rule for filter().
struct SameComponent : KeepsValues {
  const Index* components;

  CAIRN_KERNEL bool keeps(Index row, Index column, double /*value*/) const {
    return components[column] == components[row];
  }
};

}  // namespace cairn
