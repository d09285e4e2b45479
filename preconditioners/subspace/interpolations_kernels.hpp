#pragma once

#include "parcsr/filter_kernels.hpp"

namespace cairn {

// A rule for filter().
struct IsNotZero : KeepsValues {
  CAIRN_KERNEL static bool keeps(Index /*row*/, Index /*column*/, double value) { return value != 0; }
};

// Finds the first row that is neither empty nor the difference of two columns.
struct FindBrokenEdge {
  using Total = FirstIndex;
  CsrView gradient;

  CAIRN_KERNEL FirstIndex operator()(Index row) const {
    const Range ends = gradient.entries(row);
    const bool sound =
        ends.size() == 0 || (ends.size() == 2 && gradient.values[ends.first] == -gradient.values[ends.first + 1]);
    return sound ? FirstIndex{} : FirstIndex{row};
  }
};

// For each vertex. The field has the coordinate `axis` in its `component`, and is zero in the others.
struct FillLinearField {
  const double* vertices;
  int axis, component;
  double* field;

  CAIRN_KERNEL void operator()(Index vertex) const {
    for (int k = 0; k < 3; ++k) field[Count{vertex} * 3 + k] = k == component ? vertices[Count{vertex} * 3 + axis] : 0;
  }
};

// For each row, and one more. Shares a row's vector among its vertices. `vectors` lists one component after the other.
struct ShareAmongVertices {
  CsrView corners;  // compact
  Index rows;
  int dimensions;
  const double* vectors;
  double scale;
  CsrView interpolation;

  CAIRN_KERNEL void operator()(Index row) const {
    interpolation.starts[row] = corners.starts[row] * dimensions;
    if (row == rows) return;
    for (const Index k : corners.entries(row)) {
      for (int axis = 0; axis < dimensions; ++axis) {
        interpolation.columns[k * dimensions + axis] = corners.columns[k] * dimensions + axis;
        interpolation.values[k * dimensions + axis] =
            scale * vectors[Count{axis} * rows + row] / corners.entries(row).size();
      }
    }
  }
};

struct InterleaveGhosts {
  const GlobalIndex* vertices;
  int dimensions;
  GlobalIndex* unknowns;

  CAIRN_KERNEL void operator()(Index i) const { unknowns[i] = vertices[i / dimensions] * dimensions + i % dimensions; }
};

}  // namespace cairn
