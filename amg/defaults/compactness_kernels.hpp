#pragma once

#include "sparse/csr.hpp"

namespace cairn {

// Counts, of every `stride`th node, those on a surface. A uniform swelling leaves a force only there, or where
// materials meet.
struct CountSurfaceNodes {
  using Widths = Lanes<32>;
  using Total = Count;
  CsrView a;
  int unknowns_per_node, dimensions;
  const double* coordinates;  // with the ghosts'
  Index first, stride;

  template <class Group>
  CAIRN_KERNEL Count operator()(Group lanes, Index sample) const {
    const Index node = first + sample * stride;
    double force = 0, terms = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
      double along = 0;
      for_each_entry(lanes, a, node * unknowns_per_node + axis, [&](Index column, double value) {
        const int unknown = column % unknowns_per_node;
        if (unknown >= dimensions) return;
        const Count other = column / unknowns_per_node;
        const double term =
            value * (coordinates[other * dimensions + unknown] - coordinates[Count{node} * dimensions + unknown]);
        along += term;
        terms += fabs(term);
      });
      force += fabs(lanes.sum(along));
    }
    terms = lanes.sum(terms);
    return lanes.leader() && force > 1e-3 * terms ? 1 : 0;
  }
};

}  // namespace cairn
