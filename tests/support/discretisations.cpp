#include "tests/support/discretisations.hpp"

#include <cmath>

namespace cairn {
namespace {

HostMatrix zero_matrix(Count size) { return {std::vector<HostRow>(size), size}; }

void add_link(HostMatrix& a, Count one, Count other, double weight) {
  a.rows[one][one] += weight;
  a.rows[other][other] += weight;
  a.rows[one][other] -= weight;
  a.rows[other][one] -= weight;
}

HostMatrix kronecker(const HostMatrix& slow, const HostMatrix& fast) {
  HostMatrix product = zero_matrix(slow.height() * fast.height());
  for (Count row = 0; row < product.height(); ++row) {
    for (const auto& [j, outer] : slow.rows[row / fast.height()]) {
      for (const auto& [k, inner] : fast.rows[row % fast.height()])
        product.rows[row][j * fast.width + k] = outer * inner;
    }
  }
  return product;
}

HostMatrix sum(HostMatrix left, const HostMatrix& right) {
  for (Count row = 0; row < left.height(); ++row) {
    for (const auto& [column, value] : right.rows[row]) left.rows[row][column] += value;
  }
  return left;
}

double graded(double first, Count step, Count steps) {
  return std::pow(first, 1 - static_cast<double>(step) / static_cast<double>(std::max<Count>(steps - 1, 1)));
}

struct Line {
  HostMatrix stiffness, mass;

  void add_element(Count left, double length) {
    add_link(stiffness, left, left + 1, 1 / length);
    for (const Count i : {left, left + 1}) {
      for (const Count j : {left, left + 1}) mass.rows[i][j] += length / (i == j ? 3 : 6);
    }
  }
};

Line continuous_line(Count elements, double first_length) {
  Line line{zero_matrix(elements + 1), zero_matrix(elements + 1)};
  for (Count k = 0; k < elements; ++k) line.add_element(k, graded(first_length, k, elements));
  return line;
}

HostMatrix plane_stiffness(const Line& one, const Line& other) {
  return sum(kronecker(one.stiffness, other.mass), kronecker(one.mass, other.stiffness));
}

}  // namespace

HostMatrix closed_box(const Volumes& volumes) {
  const Cell& cells = volumes.cells;
  const Cell strides{cells[1] * cells[2], cells[2], 1};
  const auto height = [&](const Cell& cell) { return graded(volumes.flattest, cell[2], cells[2]); };
  HostMatrix a = zero_matrix(cells[0] * strides[0]);
  for (Count row = 0; row < a.height(); ++row) {
    const Cell cell{row / strides[0], row / strides[1] % cells[1], row % cells[2]};
    const double own = volumes.conductivity(cell);
    for (int axis = 0; axis < 3; ++axis) {
      Cell next = cell;
      if (++next[axis] == cells[axis] || own == 0 || volumes.conductivity(next) == 0) continue;
      const double shape = axis == 2 ? 2 / (height(cell) + height(next)) : height(cell);
      add_link(a, row, row + strides[axis], shape * 2 / (1 / own + 1 / volumes.conductivity(next)));
    }
    if (a.rows[row].empty()) a.rows[row][row] = 1;
  }
  return a;
}

HostMatrix open_box(const Volumes& volumes) {
  HostMatrix a = closed_box(volumes);
  for (Count row = 0; row < volumes.cells[1] * volumes.cells[2]; ++row) a.rows[row][row] *= 1.5;
  return a;
}

HostMatrix stretched_bricks(Count side, double aspect) {
  const Line along = continuous_line(side, 1), up = continuous_line(16, 1 / aspect);
  Line held = along;
  held.stiffness.rows[0][0] += 1;
  return sum(kronecker(plane_stiffness(held, along), up.mass),
             kronecker(kronecker(held.mass, along.mass), up.stiffness));
}

HostMatrix interior_penalty(Count side) {
  constexpr double penalty = 4;
  Line line{zero_matrix(2 * side), zero_matrix(2 * side)};
  for (Count k = 0; k < side; ++k) line.add_element(2 * k, 1);
  // The jump and the mean slope at a node, in the values of the two elements that meet there.
  constexpr std::array<double, 4> jump{0, 1, -1, 0}, slope{-0.5, 0.5, -0.5, 0.5};
  for (Count first = 0; first + 4 <= 2 * side; first += 2) {
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < 4; ++j) {
        line.stiffness.rows[first + i][first + j] +=
            penalty * jump[i] * jump[j] - jump[i] * slope[j] - slope[i] * jump[j];
      }
    }
  }
  line.stiffness.rows[0][0] += penalty;
  return plane_stiffness(line, line);
}

HostMatrix streamline_upwind(Count side, double diffusivity) {
  HostMatrix a = zero_matrix(side * side);
  const auto centred = [&](Count i) { return (static_cast<double>(i) + 1) / static_cast<double>(side + 1) - 0.5; };
  // Of the neighbours at -1, 0 and 1 on a line.
  constexpr std::array<double, 3> mass{1.0 / 6, 2.0 / 3, 1.0 / 6}, slope{-0.5, 0, 0.5}, bend{-1, 2, -1};
  for (Count row = 0; row < a.height(); ++row) {
    const Count x = row / side, y = row % side;
    const double u = 1, v = 2 * centred(x) + centred(y) * centred(y), tau = 0.5 / std::hypot(u, v);
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        if (std::min(x + i, y + j) < 1 || std::max(x + i, y + j) > side) continue;
        a.rows[row][row + (i - 1) * side + j - 1] = ((diffusivity + tau * u * u) * bend[i] + u * slope[i]) * mass[j] +
                                                    ((diffusivity + tau * v * v) * bend[j] + v * slope[j]) * mass[i] -
                                                    2 * tau * u * v * slope[i] * slope[j];
      }
    }
  }
  return a;
}

HostMatrix power_law_graph(Count size) {
  constexpr Count links_each = 4;
  HostMatrix a = zero_matrix(size);
  const Numbers draws = random_vector(links_each * size, 7);
  for (Count k = links_each; k < links_each * size; ++k) {
    const Count point = k / links_each;
    add_link(a, point, static_cast<Count>(static_cast<double>(point) * std::pow(0.5 + draws[k] / 2, 4)) % point, 1);
  }
  return a;
}

HostMatrix with_rows_scaled(HostMatrix matrix, const Numbers& factors) {
  for (Count row = 0; row < matrix.height(); ++row) {
    for (auto& [column, value] : matrix.rows[row]) value *= factors[row];
  }
  return matrix;
}

Numbers entrywise_product(Numbers left, const Numbers& right) {
  for (std::size_t k = 0; k < left.size(); ++k) left[k] *= right[k];
  return left;
}

Numbers random_scales(Count size, double decades, unsigned seed) {
  Numbers scales = random_vector(size, seed);
  for (double& scale : scales) scale = std::pow(10, decades * scale);
  return scales;
}

}  // namespace cairn
