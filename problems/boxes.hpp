// Numbers a grid box by box, so that equal slices of its rows are boxes, as in a simulation on many ranks.
#pragma once

#include "problems/problem.hpp"

namespace suite {

// Both sides are in points. The boxes, and the points of each, go with x fastest.
struct Boxes {
  int dimensions;
  Index grid_side, box_side;
};

RowFunction in_boxes(const RowFunction& in_grid_order, Boxes boxes);

}  // namespace suite
