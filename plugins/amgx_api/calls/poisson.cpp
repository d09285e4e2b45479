// AMGX's built-in problem.
#include <algorithm>
#include <array>

#include "plugins/amgx_api/matrix.hpp"

using namespace cairn::amgx;

namespace {

using Point = std::array<std::int64_t, 3>;

std::int64_t volume(const Point& sides) { return sides[0] * sides[1] * sides[2]; }
std::int64_t number_of(const Point& p, const Point& sides) { return (p[2] * sides[1] + p[1]) * sides[0] + p[0]; }
Point point_of(std::int64_t number, const Point& sides) {
  return {number % sides[0], number / sides[0] % sides[1], number / sides[0] / sides[1]};
}

HostRows laplacian(const Point& box, const Point& boxes, int rank) {
  HostRows rows;
  for (std::int64_t row = 0; row < volume(box); ++row) {
    rows.columns.push_back(rank * volume(box) + row);
    rows.values.push_back(6);
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      Point point = point_of(row, box), owner = point_of(rank, boxes);
      const std::int64_t along = owner[axis] * box[axis] + point[axis] + (side % 2 == 0 ? -1 : 1);
      if (along < 0 || along == boxes[axis] * box[axis]) continue;
      point[axis] = along % box[axis];
      owner[axis] = along / box[axis];
      rows.columns.push_back(number_of(owner, boxes) * volume(box) + number_of(point, box));
      rows.values.push_back(-1);
    }
    rows.offsets.push_back(static_cast<int>(rows.columns.size()));
  }
  return rows;
}

}  // namespace

AMGX_RC AMGX_generate_distributed_poisson_7pt(AMGX_matrix_handle matrix, AMGX_vector_handle b, AMGX_vector_handle x,
                                              int /*halo_depth*/, int /*rings*/, int nx, int ny, int nz, int px, int py,
                                              int pz) {
  return guard(__func__, [&] {
    const Group& group = required(matrix, "matrix").mode.all;
    HostRows rows;
    group.ranks->together([&] {
      constexpr double most_points = 3e8;  // at seven entries each
      if (std::min({nx, ny, nz, px, py, pz}) < 1 || 1.0 * nx * ny * nz > most_points ||
          1.0 * px * py * pz != group.ranks->size()) {
        refuse("there must be one box for each rank, of 1 to ", most_points, " points");
      }
      rows = laplacian({nx, ny, nz}, {px, py, pz}, group.ranks->rank());
      required(b, "b").assign(std::vector<double>(rows.rows(), 1), 1);
      required(x, "x").assign(std::vector<double>(rows.rows()), 1);
    });
    matrix->upload(group, std::move(rows), {});
  });
}
