// What a caller may know of a system beyond its matrix. Arrays are this rank's parts; each may be left out.
#pragma once

#include "device/array.hpp"

namespace cairn {

// A dense matrix with few columns, stored row by row. It is left out if it has no columns.
struct TallMatrix {
  int columns = 0;
  Array<double> values;
};

struct Hints {
  TallMatrix coordinates;      // a row for each node, of 1 to 3 columns
  TallMatrix near_null_space;  // a row for each unknown, and a column for each vector
  int component_count = 0;     // over all ranks
  Array<Index> components;     // for each unknown, from 0
};

}  // namespace cairn
