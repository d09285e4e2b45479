// Problems given by a stencil on a regular grid.
#include <cmath>

#include "problems/definitions.hpp"
#include "problems/grid.hpp"

namespace suite {

RowFunction laplace7(Index n) {
  return [cube = Cube{n}](Index row, Entries& entries) {
    const Point p = cube.point(row);
    entries.emplace_back(row, 6);
    for (const Face face : faces) {
      if (const Point q = face.beyond(p); cube.has(q)) entries.emplace_back(cube.id(q), -1);
    }
  };
}

RowFunction laplace27(Index n) {
  return [cube = Cube{n}](Index row, Entries& entries) {
    const Point p = cube.point(row);
    for (int k = 0; k < box_points; ++k) {
      if (const Point q = box_point(p, k); cube.has(q)) entries.emplace_back(cube.id(q), k == box_centre ? 26 : -1);
    }
  };
}

RowFunction rotated_anisotropy(Index n) {
  const double c = std::sqrt(3.0) / 2, s = 0.5, weak = 0.01;
  const double kxx = c * c + weak * s * s, kyy = s * s + weak * c * c, kxy = (1 - weak) * c * s;
  return [=](Index row, Entries& entries) {
    constexpr Vector3 stiffness = {-1, 2, -1}, mass = {1.0 / 6, 4.0 / 6, 1.0 / 6};
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const Index x = row % n + dx, y = row / n + dy;
        if (std::min(x, y) < 0 || std::max(x, y) >= n) continue;
        entries.emplace_back(x + n * y, kxx * stiffness[dx + 1] * mass[dy + 1] +
                                            kyy * mass[dx + 1] * stiffness[dy + 1] - kxy * dx * dy / 2);
      }
    }
  };
}

RowFunction convection(Index n) {
  return [cube = Cube{n}](Index row, Entries& entries) {
    const Point p = cube.point(row);
    const auto centred = [&](Index i) {
      return 2.0 * static_cast<double>(i + 1) / static_cast<double>(cube.n + 1) - 1;
    };
    const double x = centred(p[0]), y = centred(p[1]);
    const Vector3 wind = {2 * y * (1 - x * x), -2 * x * (1 - y * y), 0.5};
    double diagonal = 0;
    for (const Face face : faces) {
      const double weight = 1 + std::max(0.0, -face.side * wind[face.axis]);
      diagonal += weight;
      if (const Point q = face.beyond(p); cube.has(q)) entries.emplace_back(cube.id(q), -weight);
    }
    entries.emplace_back(row, diagonal);
  };
}

}  // namespace suite
