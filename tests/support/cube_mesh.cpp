#include "tests/support/cube_mesh.hpp"

namespace cairn {
namespace {

// In half steps, so an item has one odd coordinate for each of its dimensions.
using Place = std::array<Count, 3>;
using Numbering = std::map<Place, Count>;

std::array<Numbering, 4> number_items(Count side) {
  std::array<Numbering, 4> items;
  for (Count k = 0, width = 2 * side + 1; k < width * width * width; ++k) {
    const Place place{k / width / width, k / width % width, k % width};
    Numbering& alike = items[place[0] % 2 + place[1] % 2 + place[2] % 2];
    alike.emplace(place, alike.size());
  }
  return items;
}

Place moved(Place place, int axis, Count step) {
  place[axis] += step;
  return place;
}

// The axis along which an edge runs, or to which a face is normal.
int own_axis(const Place& place) { return place[1] % 2 == place[2] % 2 ? 0 : (place[0] % 2 == place[2] % 2 ? 1 : 2); }

HostMatrix differences(const Numbering& from, const Numbering& to, bool circulates) {
  HostMatrix matrix{std::vector<HostRow>(to.size()), static_cast<Count>(from.size())};
  for (const auto& [place, row] : to) {
    for (int axis = 0; axis < 3; ++axis) {
      if (place[axis] % 2 == 0) continue;
      const double sign = circulates && axis == (own_axis(place) + 2) % 3 ? -1 : 1;
      for (const int step : {-1, 1}) matrix.rows[row][from.at(moved(place, axis, step))] = sign * step;
    }
  }
  return matrix;
}

HostMatrix means_of_corners(const Numbering& vertices, const Numbering& items, double share) {
  HostMatrix matrix{std::vector<HostRow>(items.size()), 3 * static_cast<Count>(vertices.size())};
  for (const auto& [place, row] : items) {
    for (int corner = 0; corner < 8; ++corner) {
      Place vertex = place;
      for (int axis = 0; axis < 3; ++axis) vertex[axis] += place[axis] % 2 * ((corner >> axis & 1) != 0 ? 1 : -1);
      matrix.rows[row][3 * vertices.at(vertex) + own_axis(place)] = share;
    }
  }
  return matrix;
}

}  // namespace

CubeMesh::CubeMesh(Count side) {
  const std::array<Numbering, 4> items = number_items(side);
  gradient = differences(items[0], items[1], false);
  curl = differences(items[1], items[2], true);
  divergence = differences(items[2], items[3], false);
  to_edges = means_of_corners(items[0], items[1], 0.5);
  to_faces = means_of_corners(items[0], items[2], 0.25);
  for (const auto& [place, number] : items[0]) {
    for (int axis = 0; axis < 3; ++axis) vertices[axis].push_back(0.5 * static_cast<double>(place[axis]));
  }
}

HostMatrix operator+(HostMatrix left, const HostMatrix& right) {
  for (Count row = 0; row < right.height(); ++row) {
    for (const auto& [column, value] : right.rows[row]) left.rows[row][column] += value;
  }
  return left;
}

HostMatrix diagonal_matrix(const Numbers& diagonal) {
  HostMatrix matrix = zero_matrix(static_cast<Count>(diagonal.size()));
  for (Count row = 0; row < matrix.width; ++row) matrix.rows[row][row] = diagonal[row];
  return matrix;
}

HostMatrix blocks(const HostMatrix& a, const HostMatrix& b, const HostMatrix& c, const HostMatrix& d) {
  HostMatrix whole{a.rows, a.width + b.width};
  whole.rows.insert(whole.rows.end(), c.rows.begin(), c.rows.end());
  for (Count row = 0; row < whole.height(); ++row) {
    for (const auto& [column, value] : row < a.height() ? b.rows[row] : d.rows[row - a.height()]) {
      whole.rows[row][a.width + column] = value;
    }
  }
  return whole;
}

}  // namespace cairn
