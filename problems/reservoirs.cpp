// Pressure equations with two-point fluxes: neighbours are coupled by the harmonic mean of their permeabilities.
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "problems/definitions.hpp"
#include "problems/grid.hpp"

namespace suite {
namespace {

// `shape` is a face's area over the cell's length along each axis. The two outer faces along `open_axis` hold the
// pressure at zero, and the others are sealed.
template <class Permeability>
RowFunction two_point_flux(const Point& cells, const Vector3& shape, int open_axis, Permeability permeability) {
  const Point stride = {1, cells[0], cells[0] * cells[1]};
  return [=, permeability = std::move(permeability)](Index row, Entries& entries) {
    const Point p = {row % cells[0], row / cells[0] % cells[1], row / stride[2]};
    const Vector3 own = permeability(p);
    double diagonal = 0;
    for (const Face face : faces) {
      const int d = face.axis;
      const Point q = face.beyond(p);
      if (q[d] < 0 || q[d] >= cells[d]) {
        if (d == open_axis) diagonal += 2 * shape[d] * own[d];
        continue;
      }
      const double other = permeability(q)[d];
      const double flux = 2 * shape[d] * (own[d] * other) / (own[d] + other);
      entries.emplace_back(row + face.side * stride[d], -flux);
      diagonal += flux;
    }
    entries.emplace_back(row, diagonal);
  };
}

// log10 k is smooth noise in [-2.5, 2.5] on a 12 x 12 x 3 lattice, plus grain in [-0.5, 0.5].
double layered_rock(const Cube& cube, const Point& cell) {
  constexpr Point span = {12, 12, 3};
  Point lattice;
  Vector3 fraction;
  for (int d = 0; d < 3; ++d) {
    lattice[d] = cell[d] / span[d];
    fraction[d] = static_cast<double>(cell[d] % span[d]) / static_cast<double>(span[d]);
  }
  double smooth = 0;
  for (int corner = 0; corner < 8; ++corner) {
    double weight = 1;
    std::uint64_t key = 0;
    for (int d = 0; d < 3; ++d) {
      const int up = corner >> d & 1;
      weight *= up == 1 ? fraction[d] : 1 - fraction[d];
      key = key << 20 | static_cast<std::uint64_t>(lattice[d] + up);
    }
    smooth += weight * noise(key ^ 1ULL << 62);
  }
  return std::pow(10.0, 2.5 * smooth + 0.5 * noise(cube.id(cell)));
}

std::vector<float> read_spe10_field(const char* name) {
  const char* folder = std::getenv("SPE10_DIR");
  if (folder == nullptr) {
    throw std::runtime_error("spe10 needs SPE10_DIR to name the folder that holds spe10_kx.f32 and spe10_kz.f32");
  }
  const std::string path = std::string(folder) + "/" + name;
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path + "; SPE10_DIR must name the folder of the unpacked files");
  std::vector<float> field(spe10_cells);
  file.read(reinterpret_cast<char*>(field.data()), spe10_cells * sizeof(float));
  const bool whole = file && file.peek() == std::ifstream::traits_type::eof();
  if (!whole || !std::all_of(field.begin(), field.end(), [](float k) { return k > 0 && std::isfinite(k); })) {
    throw std::runtime_error(path + " does not hold 60 x 220 x 85 positive 32-bit floats");
  }
  return field;
}

}  // namespace

RowFunction reservoir(Index n) {
  return two_point_flux({n, n, n}, {1, 1, 10}, 0, [cube = Cube{n}](const Point& cell) {
    const double k = layered_rock(cube, cell);
    return Vector3{k, k, k};
  });
}

RowFunction spe10(Index n) {
  auto permeability = [n, kx = read_spe10_field("spe10_kx.f32"),
                       kz = read_spe10_field("spe10_kz.f32")](const Point& p) {
    const Index cell = p[0] / n + 60 * (p[1] / n + 220 * (p[2] / n));
    return Vector3{kx[cell], kx[cell], kz[cell]};
  };
  return two_point_flux({60 * n, 220 * n, 85 * n}, {1, 4, 100}, 1, std::move(permeability));  // 20 x 10 x 2 ft
}

}  // namespace suite
