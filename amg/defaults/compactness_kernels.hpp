#pragma once

#include "sparse/csr.hpp"

namespace cairn {

struct SurfaceCounts {
  Count outer = 0, all = 0;

  CAIRN_ANYWHERE void merge(const SurfaceCounts& other) {
    outer += other.outer;
    all += other.all;
  }
};

// Counts, of every `stride`th node, those on a surface. A uniform swelling leaves a force only there, or where
// materials meet. On the outer surface, a node also has its neighbours to one side.
struct CountSurfaceNodes {
  using Widths = Lanes<32>;
  using Total = SurfaceCounts;
  CsrView a;
  int unknowns_per_node, dimensions;
  const double* coordinates;  // with the ghosts'
  Index first, stride;

  template <class Group>
  CAIRN_KERNEL Total operator()(Group lanes, Index sample) const {
    const Index node = first + sample * stride;
    double force = 0, terms = 0;
    bool one_sided = false;
    for (int axis = 0; axis < dimensions; ++axis) {
      double along = 0, offsets = 0, distances = 0;
      for_each_entry(lanes, a, node * unknowns_per_node + axis, [&](Index column, double value) {
        const int unknown = column % unknowns_per_node;
        if (unknown >= dimensions) return;
        const Count other = column / unknowns_per_node;
        const double offset =
            coordinates[other * dimensions + unknown] - coordinates[Count{node} * dimensions + unknown];
        along += value * offset;
        terms += fabs(value * offset);
        if (unknown != axis) return;
        offsets += offset;
        distances += fabs(offset);
      });
      force += fabs(lanes.sum(along));
      offsets = lanes.sum(offsets);
      distances = lanes.sum(distances);
      one_sided = one_sided || fabs(offsets) > 0.5 * distances;
    }
    terms = lanes.sum(terms);
    if (!lanes.leader() || !(force > 1e-3 * terms)) return {};
    return {one_sided ? 1 : 0, 1};
  }
};

}  // namespace cairn
