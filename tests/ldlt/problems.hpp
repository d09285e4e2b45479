// Symmetric matrices for the tests of LDL^T.
#pragma once

#include "sparse/ldlt/pattern.hpp"
#include "tests/support/numbers.hpp"

namespace cairn {

// The 7-point Dirichlet Laplacian on side^3 points.
inline HostMatrix cube_laplacian(Count side) {
  HostMatrix a = scaled(identity(side * side * side), 6);
  for (Count row = 0; row < a.height(); ++row) {
    for (const Count step : {Count{1}, side, side * side}) {
      if (row / step % side > 0) a.rows[row][row - step] = a.rows[row - step][row] = -1;
    }
  }
  return a;
}

// Diagonally dominant, with a diagonal of both signs.
inline HostMatrix indefinite(Count size) {
  HostMatrix a = shifted(graph_laplacian({size, 6}), 0.5);
  for (Count row = 0; row < size; row += 3) a.rows[row][row] *= -1;
  return a;
}

// The last row is coupled to all others, and they to nothing else.
inline HostMatrix arrow(Count size) {
  HostMatrix a = scaled(identity(size), 2);
  for (Count row = 0; row < size; ++row) a.rows[row][size - 1] = a.rows[size - 1][row] = 1;
  a.rows[size - 1][size - 1] = static_cast<double>(size);
  return a;
}

inline ldlt::Matrix for_factoring(const HostMatrix& a) {
  ldlt::Matrix result;
  for (const HostRow& row : a.rows) {
    for (const auto& [column, value] : row) {
      result.columns.push_back(static_cast<Index>(column));
      result.values.push_back(value);
    }
    result.offsets.push_back(static_cast<Index>(result.columns.size()));
  }
  return result;
}

}  // namespace cairn
