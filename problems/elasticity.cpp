// Linear elasticity on unit cubes. Bit d of a corner's number is its coordinate along axis d.
#include <cmath>

#include "problems/definitions.hpp"
#include "problems/grid.hpp"

namespace suite {
namespace {

constexpr int corners = 8;
constexpr int cell_unknowns = 3 * corners;
constexpr int box_unknowns = 3 * box_points;
using CellMatrix = std::array<std::array<double, cell_unknowns>, cell_unknowns>;

// The integral over the cell of (d/dp of corner a's shape function) (d/dq of corner b's).
double gradient_product(int a, int p, int b, int q) {
  double value = 1;
  for (int d = 0; d < 3; ++d) {
    const double slope_a = 2 * (a >> d & 1) - 1, slope_b = 2 * (b >> d & 1) - 1;
    if (d == p && d == q) {
      value *= slope_a * slope_b;
    } else if (d == p || d == q) {
      value *= (d == p ? slope_a : slope_b) / 2;
    } else {
      value *= slope_a == slope_b ? 1.0 / 3 : 1.0 / 6;
    }
  }
  return value;
}

// For a Young's modulus of 1.
CellMatrix cell_stiffness() {
  const double lambda = 0.3 / (1.3 * 0.4), mu = 1 / 2.6;
  CellMatrix matrix;
  for (int i = 0; i < cell_unknowns; ++i) {
    for (int j = 0; j < cell_unknowns; ++j) {
      const int a = i / 3, p = i % 3, b = j / 3, q = j % 3;
      matrix[i][j] = lambda * gradient_product(a, p, b, q) + mu * gradient_product(a, q, b, p);
      for (int d = 0; d < 3 && p == q; ++d) matrix[i][j] += mu * gradient_product(a, d, b, d);
    }
  }
  return matrix;
}

// From a cell's lowest corner to `corner`, in the numbering of box points.
int box_offset(int corner) { return (corner & 1) + 3 * (corner >> 1 & 1) + 9 * (corner >> 2); }

}  // namespace

RowFunction elasticity(Index n) {
  return [cube = Cube{n}, stiffness = cell_stiffness()](Index row, Entries& entries) {
    const Point p = cube.point(row / 3);
    std::array<double, box_unknowns> sum = {};
    for (int a = 0; a < corners; ++a) {
      const int lowest = box_centre - box_offset(a);
      const auto [x, y, z] = box_point(p, lowest);
      if (std::min(y, z) < 0 || std::max({x, y, z}) >= cube.n - 1) continue;
      const double young = std::pow(10.0, 0.5 * noise(cube.id({x + 1, y, z})));
      const auto& weights = stiffness[3 * a + static_cast<int>(row % 3)];
      for (int j = 0; j < cell_unknowns; ++j) sum[3 * (lowest + box_offset(j / 3)) + j % 3] += young * weights[j];
    }
    for (int j = 0; j < box_unknowns; ++j) {
      if (const Point q = box_point(p, j / 3); cube.has(q)) entries.emplace_back(3 * cube.id(q) + j % 3, sum[j]);
    }
  };
}

std::array<double, 3> elasticity_node(Index n, Index node) {
  const auto [x, y, z] = Cube{n}.point(node);
  return {static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
}

}  // namespace suite
