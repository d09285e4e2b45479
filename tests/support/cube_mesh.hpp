// A cube of unit cells, and the differences that lead from vertices to edges, faces and cells.
#pragma once

#include <array>

#include "tests/support/numbers.hpp"

namespace cairn {

struct CubeMesh {
  explicit CubeMesh(Count side);

  HostMatrix gradient, curl, divergence;
  std::array<Numbers, 3> vertices;
  // From vector fields at the vertices, with interleaved components.
  HostMatrix to_edges, to_faces;
};

HostMatrix operator+(HostMatrix left, const HostMatrix& right);
HostMatrix diagonal_matrix(const Numbers& diagonal);
// [a, b; c, d].
HostMatrix blocks(const HostMatrix& a, const HostMatrix& b, const HostMatrix& c, const HostMatrix& d);
inline HostMatrix zero_matrix(Count size) { return {std::vector<HostRow>(size), size}; }
// B^T B.
inline HostMatrix gram(const HostMatrix& b) { return transposed(b) * b; }

}  // namespace cairn
