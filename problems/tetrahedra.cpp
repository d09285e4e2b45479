// The Laplacian on an unstructured mesh. Each cell is cut into the six tetrahedra that are paths along its three axes.
#include <cmath>

#include "problems/definitions.hpp"
#include "problems/grid.hpp"

namespace suite {
namespace {

// Renumbers inside each full run of 4096, as a mesh generator would: locally, but with no constant offsets.
// The map is its own inverse.
Index scramble(Index i, Index rows) {
  if ((i | 4095) >= rows) return i;
  const auto mask = static_cast<Index>((noise(i >> 12) + 1) * 32);
  const Index low = i & 63, high = i >> 6 & 63;
  return (i & ~Index{4095}) | (low ^ mask) << 6 | (high ^ mask);
}

Vector3 jittered(const Cube& cube, const Point& p) {
  const Index key = Cube{cube.n + 2}.id({p[0] + 1, p[1] + 1, p[2] + 1});
  Vector3 position;
  for (int d = 0; d < 3; ++d) position[d] = static_cast<double>(p[d]) + 0.2 * noise(3 * key + d);
  return position;
}

double dot(const Vector3& a, const Vector3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Vector3 minus(const Vector3& a, const Vector3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
Vector3 cross(const Vector3& a, const Vector3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

// Row `self` of a tetrahedron's stiffness matrix.
std::array<double, 4> stiffness_row(const std::array<Vector3, 4>& corner, int self) {
  std::array<Vector3, 3> edge;
  for (int v = 0; v < 3; ++v) edge[v] = minus(corner[v + 1], corner[0]);
  std::array<Vector3, 4> normal = {};
  for (int v = 0; v < 3; ++v) {
    normal[v + 1] = cross(edge[(v + 1) % 3], edge[(v + 2) % 3]);
    normal[0] = minus(normal[0], normal[v + 1]);
  }
  const double six_volumes = std::abs(dot(edge[0], normal[1]));
  std::array<double, 4> row;
  for (int v = 0; v < 4; ++v) row[v] = dot(normal[self], normal[v]) / (6 * six_volumes);
  return row;
}

// The box points on the path along `axes` whose vertex `self` is the centre.
std::array<int, 4> path_through_centre(const std::array<int, 3>& axes, int self) {
  std::array<int, 4> node = {box_centre};
  for (int v = 0; v < self; ++v) node[0] -= box_stride[axes[v]];
  for (int v = 0; v < 3; ++v) node[v + 1] = node[v] + box_stride[axes[v]];
  return node;
}

}  // namespace

RowFunction tetrahedra(Index n) {
  return [cube = Cube{n}](Index row, Entries& entries) {
    const Point p = cube.point(scramble(row, cube.size()));
    std::array<Vector3, box_points> position;
    for (int k = 0; k < box_points; ++k) position[k] = jittered(cube, box_point(p, k));

    std::array<double, box_points> sum = {};
    std::array<bool, box_points> touched = {};
    std::array<int, 3> axes = {0, 1, 2};
    do {
      for (int self = 0; self < 4; ++self) {
        const auto node = path_through_centre(axes, self);
        const auto weights =
            stiffness_row({position[node[0]], position[node[1]], position[node[2]], position[node[3]]}, self);
        for (int v = 0; v < 4; ++v) {
          sum[node[v]] += weights[v];
          touched[node[v]] = true;
        }
      }
    } while (std::next_permutation(axes.begin(), axes.end()));

    for (int k = 0; k < box_points; ++k) {
      const Point q = box_point(p, k);
      if (touched[k] && cube.has(q)) entries.emplace_back(scramble(cube.id(q), cube.size()), sum[k]);
    }
  };
}

RowFunction shuffled_tetrahedra(Index n) {
  const Index rows = Cube{n}.size();
  std::vector<std::pair<double, Index>> order(rows);
  for (Index i = 0; i < rows; ++i) order[i] = {noise(i), i};
  std::sort(order.begin(), order.end());
  std::vector<Index> place(rows);
  for (Index i = 0; i < rows; ++i) place[order[i].second] = i;

  return [mesh = tetrahedra(n), order = std::move(order), place = std::move(place)](Index row, Entries& entries) {
    const std::size_t first = entries.size();
    mesh(order[row].second, entries);
    for (std::size_t k = first; k < entries.size(); ++k) entries[k].first = place[entries[k].first];
  };
}

}  // namespace suite
