#pragma once

#include "device/kernel.hpp"

namespace cairn {

struct Position {
  double along[3] = {};

  CAIRN_ANYWHERE void merge(const Position& other) {
    for (int axis = 0; axis < 3; ++axis) along[axis] += other.along[axis];
  }
};

struct SumPositions {
  using Total = Position;
  const double* coordinates;
  int dimensions;

  CAIRN_KERNEL Position operator()(Index node) const {
    Position position;
    for (int axis = 0; axis < 3; ++axis) {
      position.along[axis] = axis < dimensions ? coordinates[static_cast<Count>(node) * dimensions + axis] : 0;
    }
    return position;
  }
};

// The first vectors: each is 1 on one component, and 0 on the others.
struct FillConstants {
  const Index* components;
  int vectors;
  double* values;

  CAIRN_KERNEL void operator()(Index row) const {
    for (int k = 0; k < vectors; ++k) values[static_cast<Count>(row) * vectors + k] = k == components[row] ? 1 : 0;
  }
};

// The last vectors: each turns the plane of two axes about the centre. A node's first rows are its displacements.
struct FillRotations {
  const double* coordinates;
  int dimensions;
  Position centre;
  int rows_per_node, vectors;
  double* values;

  CAIRN_KERNEL void operator()(Index node) const {
    const double* const position = coordinates + static_cast<Count>(node) * dimensions;
    double* const rows = values + static_cast<Count>(node) * rows_per_node * vectors;
    int vector = vectors;
    for (int one = 1; one < dimensions; ++one) {
      for (int other = 0; other < one; ++other) {
        --vector;
        rows[one * vectors + vector] = position[other] - centre.along[other];
        rows[other * vectors + vector] = centre.along[one] - position[one];
      }
    }
  }
};

}  // namespace cairn
