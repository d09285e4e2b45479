// A matrix like the Jacobian of a flow with several phases, on side x side cells.
#pragma once

#include "tests/support/numbers.hpp"

namespace cairn {

// Each equation has a share of a Laplacian in the pressure. Each other unknown moves downstream, in one equation at the
// cost of the first.
inline HostMatrix flow_matrix(Count side, int unknowns, int pressure) {
  const HostMatrix fluxes = laplacian(side);
  const Numbers noise = random_vector(fluxes.height() * unknowns, 9);
  HostMatrix a{std::vector<HostRow>(noise.size()), static_cast<Count>(noise.size())};
  for (Count row = 0; row < a.height(); ++row) {
    const Count cell = row / unknowns;
    const Count equation = row % unknowns;
    for (const auto& [other, flux] : fluxes.rows[cell]) {
      a.rows[row][other * unknowns + pressure] = 1e-6 * flux * (1 + 0.02 * noise[row]);
      if (equation == 0 || (other != cell && other != cell + 1)) continue;
      const Count column = other * unknowns + (pressure + equation) % unknowns;
      a.rows[row][column] = other == cell ? 3 + noise[row] : -1;
      a.rows[row - equation][column] = -0.9 * a.rows[row][column];
    }
  }
  return a;
}

}  // namespace cairn
